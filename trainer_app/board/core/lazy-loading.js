// What the first screen does not wait for: the activities' screens, and the parts in `lazy/`,
// each a script and a style sheet.

import { addressOf } from "../hosts/host.js";
import { create, h } from "./dom.js";

const RETRY_MS = 1000;
const TRIES = 5;
const loaded = new Map();
// A browser remembers an import that failed, so each new try has an address of its own.
let failures = 0;
let activityScripts = [];

/** The module `screens/activities.js`, once it is loaded. */
export let activities = null;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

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
export function lazyPart(name) {
  return loaded.get(name);
}

/** Resolves to whether the part came. */
export async function loadLazyPart(root, name) {
  const path = addressOf(`board/lazy/${name}`);
  for (let tries = 0; tries < TRIES && !loaded.has(name); tries++) {
    try {
      const script = import(`${path}.js${failures ? `?try=${failures}` : ""}`);
      const [module] = await Promise.all([script, loadSheet(root, `${path}.css`)]);
      loaded.set(name, module.default);
    } catch {
      failures++;
      await pause();
    }
  }
  return loaded.has(name);
}

export function listActivityScripts(paths) {
  activityScripts = paths;
}

async function fetchIntoCache(path) {
  const response = await fetch(addressOf(path), { priority: "low" });
  if (!response.ok) throw new Error(`Could not load ${path}`);
  await response.arrayBuffer();
}

/** Resolves to whether they came. */
export async function loadActivities() {
  for (let tries = 0; tries < TRIES && !activities; tries++) {
    try {
      // Imports alone would come level by level, and one that failed could not be tried again.
      await Promise.all(activityScripts.map(fetchIntoCache));
      activities = await import("../screens/activities.js");
    } catch {
      await pause();
    }
  }
  return Boolean(activities);
}
