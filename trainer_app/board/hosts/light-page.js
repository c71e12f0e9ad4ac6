// The entry point of the light page.

import { startBoard } from "../core/start.js";
import { serverHost } from "./server.js";

startBoard(document.getElementById("board"), serverHost()).catch(window.yamsFailed);
