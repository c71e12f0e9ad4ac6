// The entry point of the projector's page.

import { addressOf } from "../host.js";
import { serverHost } from "../server.js";
import { loadSheet } from "../on-need.js";
import { loadBoard } from "../start.js";
import { onKey } from "./keys.js";
import { Projector } from "./projector.js";

async function start() {
  const root = await loadBoard(document.getElementById("board"), serverHost("projector"));
  await loadSheet(root, addressOf("board/projector/projector.css"));
  const projector = new Projector(root);
  window.addEventListener("keydown", (event) => onKey(projector, event));
  await projector.open();
}

start().catch(window.yamsFailed);
