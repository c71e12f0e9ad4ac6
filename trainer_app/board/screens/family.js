// The ways into the parents' page.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { isInnerBrowser } from "../hosts/inner-browser.js";
import { mayBeErased } from "../hosts/persistent-storage.js";
import { button } from "../parts/controls.js";

/** The news is asked for at each opening, so that it is never older than the last game. */
function openParentsPage(app) {
  app.send("parents", {}, (news) => {
    app.local.news = news;
    app.openLazyDialog("family");
    // Python has answered, so a stored screen no longer holds the file back.
    app.handIn.prepare({ ...app.view, isStored: false });
  });
}

export function familyButton(app, testId) {
  return button("link", t("board.for_parents"), {
    "data-testid": testId,
    onclick: () => openParentsPage(app),
  });
}

export function erasureWarning(app) {
  if (isInnerBrowser) {
    return h(
      "p",
      { class: "may-be-erased", "data-testid": "inner-browser" },
      t("board.inner.warning"),
    );
  }
  // What has reached school comes back with the card.
  if (!mayBeErased() || app.view.sync) return null;
  return button(null, t("board.family.may_be_erased"), {
    class: "may-be-erased",
    "data-testid": "may-be-erased",
    onclick: () => openParentsPage(app),
  });
}
