// The page's side of the service workers. Without them, the game plays online.

import { offlineCopy } from "../board/hosts/offline-copy.js";

const UPDATE_WAIT_MS = 1000;
const RETRY_MS = 10_000;

/** Resolves once the worker answers for its scope, and fails if it could not be installed. */
async function install(script, scope) {
  const registration = await navigator.serviceWorker.register(script, { scope });
  // With no network there is no newer release to fetch.
  if (registration.active) return void registration.update().catch(() => {});
  const worker = registration.installing ?? registration.waiting;
  await new Promise((resolve, reject) => {
    worker.addEventListener("statechange", () => {
      if (registration.active) resolve();
      else if (worker.state === "redundant") reject(new Error("Not installed"));
    });
  });
}

/** As far as can be known before anything is fetched. */
export async function findOfflineCopy(site) {
  const registration = await navigator.serviceWorker?.getRegistration(site).catch(() => false);
  if (!navigator.serviceWorker || registration === false) offlineCopy.state = "impossible";
  else offlineCopy.state = registration?.active && registration.scope === site ? "ready" : "coming";
}

/** Fetch the rest of the site, or a newer release. Where a child `syncs`, cards lead here too. */
export async function keepOffline(site, app, syncs) {
  const before = offlineCopy.state;
  if (before === "impossible") return;
  try {
    const doors = syncs ? ["../join", "../play"].map((path) => new URL(path, site).href) : [];
    // The doors come last, as they must not lead to a copy that is not there.
    await install(`${site}service-worker.js`, site);
    await Promise.all(doors.map((door) => install(`${site}card-worker.js`, door)));
    offlineCopy.state = "ready";
  } catch (error) {
    if (error.name !== "SecurityError") setTimeout(() => keepOffline(site, app, syncs), RETRY_MS);
    else if (before === "coming") offlineCopy.state = "impossible";
  }
  if (offlineCopy.state !== before) app.draw();
}

/** Before anything is played: reload as a newer release that is waiting, if no tab uses this one. */
export async function takeUpdate(site) {
  const workers = navigator.serviceWorker;
  const registration = await workers?.getRegistration(site).catch(() => null);
  if (!registration?.waiting || !workers.controller) return;
  await new Promise((resolve) => {
    workers.oncontrollerchange = () => location.reload();
    workers.onmessage = resolve;
    setTimeout(resolve, UPDATE_WAIT_MS);
    registration.waiting.postMessage("take over");
  });
}
