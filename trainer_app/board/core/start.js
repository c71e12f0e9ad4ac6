// Starts the board, the same way on every host.

import { addressOf, setHost } from "../hosts/host.js";
import { onHistoryChange } from "../input/back-button.js";
import { onKey } from "../input/keyboard.js";
import { loadPips } from "../parts/dice.js";
import { App } from "./app.js";
import { listActivityScripts, loadActivities, loadSheet } from "./lazy-loading.js";
import { loadWords } from "./words.js";

/**
 * `root` is a shadow root, or an element that is given one. `host` is `{post, addressOf,
 * catalogue}`, where `catalogue` is the content of `catalogue.json`, or a promise of it.
 * Resolves to the app once its first screen is drawn. It listens until `signal` aborts.
 */
export async function startBoard(root, host, signal) {
  const app = new App(await loadBoard(root, host));
  const beforeStreamlit = { signal, capture: true };
  window.addEventListener("keydown", (event) => onKey(app, event), beforeStreamlit);
  window.addEventListener("popstate", (event) => onHistoryChange(app, event), beforeStreamlit);
  window.addEventListener("offline", () => app.refresh(), { signal });
  document.addEventListener("visibilitychange", () => app.onVisibilityChange(), { signal });
  for (const gesture of ["click", "keydown"]) {
    window.addEventListener(
      gesture,
      (event) => event.isTrusted && app.sound.wake(),
      beforeStreamlit,
    );
  }
  await app.open();
  // They come while the child looks at the first screen, behind its pictures.
  setTimeout(loadActivities);
  return app;
}

/** Resolves to the shadow root, once the parts of the board can be drawn in it. */
export async function loadBoard(root, host) {
  if (!(root instanceof ShadowRoot)) root = root.attachShadow({ mode: "open" });
  setHost(host);
  const [{ words, notations, pips, scripts }] = await Promise.all([
    host.catalogue,
    loadStyles(root),
  ]);
  loadWords(words, notations);
  loadPips(pips);
  listActivityScripts(scripts);
  return root;
}

function loadStyles(root) {
  // `@font-face` does nothing inside a shadow root.
  const font = new FontFace("ABeeZee", `url(${addressOf("font.ttf")})`);
  document.fonts.add(font);
  const sheet = loadSheet(root, addressOf("board.css"));
  return Promise.all([sheet, font.load().catch(() => "Another font will do.")]);
}
