// The parts in `on-need/`, each a script and a style sheet, which the first screen does not fetch.

import { create, h } from "./dom.js";
import { addressOf } from "./host.js";

const RETRY_MS = 1000;
const TRIES = 5;
const loaded = new Map();
// A browser remembers an import that failed, so each new try has an address of its own.
let failures = 0;

export function loadSheet(root, href) {
  const link = root.appendChild(create(h("link", { rel: "stylesheet", href })));
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      reject(new Error(`Could not load ${href}`));
    };
  });
}

/** The part's default export, once it is loaded. */
export function onNeed(name) {
  return loaded.get(name);
}

/** Resolves to whether the part came. */
export async function loadOnNeed(root, name) {
  const path = addressOf(`board/on-need/${name}`);
  for (let tries = 0; tries < TRIES && !loaded.has(name); tries++) {
    try {
      const script = import(`${path}.js${failures ? `?try=${failures}` : ""}`);
      const [module] = await Promise.all([script, loadSheet(root, `${path}.css`)]);
      loaded.set(name, module.default);
    } catch {
      failures++;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  return loaded.has(name);
}
