// The browser's Back button closes a dialog, pauses the game or goes home, and only then leaves.

import { activities } from "../core/lazy-loading.js";

const hasSpareEntry = () => Boolean(history.state?.yamsSpare);
const isAwayFromHome = (view) => view?.pupil && view.screen !== "home";

/** Call with each draw: Back needs an entry of the history to use up. */
export function catchBack({ view, dialog }) {
  if ((isAwayFromHome(view) || dialog) && !hasSpareEntry())
    history.pushState({ yamsSpare: true }, "");
}

export function onHistoryChange(app, event) {
  // Streamlit would rerun the page.
  event.stopImmediatePropagation();
  // A link that is opened over the page comes here too, and is no step back.
  if (hasSpareEntry() || (app.view?.isPocket && location.hash)) return;
  if (app.dialog) app.closeDialog();
  else if (app.view?.game) activities.stepOut(app);
  else if (isAwayFromHome(app.view)) app.send("home");
  else history.back();
}
