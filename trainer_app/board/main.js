// The component's entry point.

import { App } from "./app.js";
import { onHistoryChange } from "./back-button.js";
import { loadStyles, takeOverPage } from "./host-page.js";
import { onKey } from "./keyboard.js";
import { loadPips } from "./parts/dice.js";
import { loadWords } from "./words.js";

// Streamlit mounts the component again after each reconnection. The board carries on.
const mounted = new Map();

export async function mount({ data, parentElement: root }) {
  if (mounted.has(root)) return;
  const listening = new AbortController();
  mounted.set(root, listening);
  const { words, pips } = JSON.parse(new TextDecoder().decode(data));
  loadWords(words);
  loadPips(pips);
  await loadStyles(root);

  const app = new App(root);
  const options = { signal: listening.signal };
  listening.signal.onabort = takeOverPage(root.host, () => app.refresh());
  const beforeStreamlit = { ...options, capture: true };
  window.addEventListener("keydown", (event) => onKey(app, event), beforeStreamlit);
  window.addEventListener("popstate", (event) => onHistoryChange(app, event), beforeStreamlit);
  window.addEventListener("offline", () => app.refresh(), options);
  document.addEventListener("visibilitychange", () => app.onVisibilityChange(), options);
  await app.open();
}

export function unmount({ parentElement: root }) {
  if (root.isConnected) return;
  mounted.get(root)?.abort();
  mounted.delete(root);
}
