// The page's side of the service worker. Without one, the game plays online.

const UPDATE_WAIT_MS = 1000;

/** Fetch the rest of the site, or a newer release. */
export async function keepOffline(site) {
  try {
    const registration = await navigator.serviceWorker.register(`${site}service-worker.js`);
    await registration.update();
  } catch {
    // No network, or a browser that has no service workers.
  }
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
