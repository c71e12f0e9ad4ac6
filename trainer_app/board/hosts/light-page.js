// The entry point of the light page.

import { startBoard } from "../core/start.js";
import { serverHost } from "./server.js";
import { sendUnsent } from "./unsent-work.js";

startBoard(document.getElementById("board"), serverHost())
  .then((app) => sendUnsent(new URL("pocket/", location.href).href, app.view?.pupil))
  .catch(window.yamsFailed);
