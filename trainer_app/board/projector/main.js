// The entry point of the projector's page.

import { loadLazyPart, loadSheet } from "../core/lazy-loading.js";
import { loadBoard } from "../core/start.js";
import { addressOf } from "../hosts/host.js";
import { serverHost } from "../hosts/server.js";
import { onKey } from "./keys.js";
import { Projector } from "./projector.js";

async function start() {
  const root = await loadBoard(document.getElementById("board"), serverHost("projector"));
  if (!(await loadLazyPart(root, "grid"))) throw new Error("Could not load the grid");
  await loadSheet(root, addressOf("board/projector/projector.css"));
  const projector = new Projector(root);
  window.addEventListener("keydown", (event) => onKey(projector, event));
  await projector.open();
}

start().catch(window.yamsFailed);
