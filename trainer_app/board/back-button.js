// The browser's Back button closes a dialog or pauses the game, and only then leaves the site.

import { stepOut } from "./parts/top-bar.js";

const hasSpareEntry = () => Boolean(history.state?.yamsSpare);

/** Call with each draw: Back needs an entry of the history to use up. */
export function catchBack({ view, dialog }) {
  if ((view?.game || dialog) && !hasSpareEntry()) history.pushState({ yamsSpare: true }, "");
}

export function onHistoryChange(app, event) {
  // Streamlit would rerun the page.
  event.stopImmediatePropagation();
  // A link that is opened over the page comes here too, and is no step back.
  if (hasSpareEntry() || (app.view?.isPocket && location.hash)) return;
  if (app.dialog) app.closeDialog();
  else if (app.view?.game) stepOut(app);
  else history.back();
}
