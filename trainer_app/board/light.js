// The entry point of the light page.

import { serverHost } from "./server.js";
import { startBoard } from "./start.js";

startBoard(document.getElementById("board"), serverHost()).catch(window.yamsFailed);
