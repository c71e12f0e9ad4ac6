// The ways into the parents' page.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { isInnerBrowser } from "../hosts/inner-browser.js";
import { mayBeErased } from "../hosts/persistent-storage.js";
import { button } from "../parts/controls.js";

export function familyButton(app, testId) {
  return button("link", t("board.for_parents"), {
    "data-testid": testId,
    onclick: () => app.openLazyDialog("family"),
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
    onclick: () => app.openLazyDialog("family"),
  });
}
