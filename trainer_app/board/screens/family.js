// The pocket edition's two ways into the family's dialog.

import { t } from "../core/words.js";
import { mayBeErased } from "../hosts/persistent-storage.js";
import { button } from "../parts/controls.js";

export function familyButton(app) {
  return button("link", t("board.for_parents"), {
    "data-testid": "family",
    onclick: () => app.openLazyDialog("family"),
  });
}

export function erasureWarning(app) {
  if (!mayBeErased()) return null;
  return button(null, t("board.family.may_be_erased"), {
    class: "may-be-erased",
    "data-testid": "may-be-erased",
    onclick: () => app.openLazyDialog("family"),
  });
}
