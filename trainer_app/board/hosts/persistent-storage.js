// Whether the browser promises to keep what the pocket edition stores.

let isPromised = null;
let hasAsked = false;

/** Call with each new view. The browser is asked once, when there is something to keep. */
export async function askToPersist(app) {
  if (hasAsked || !app.view.isPocket || !app.view.pupil) return;
  hasAsked = true;
  // Safari spares a home-screen app, whatever it answers here.
  isPromised = Boolean(navigator.standalone || (await navigator.storage?.persisted?.()));
  app.draw();
  isPromised ||= Boolean(await navigator.storage?.persist?.());
  app.draw();
}

export const mayBeErased = () => isPromised === false;
