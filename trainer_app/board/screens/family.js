// The pocket edition's two ways into the family's dialog.

import { mayBeErased } from "../keeping.js";
import { button } from "../parts/controls.js";
import { t } from "../words.js";

export function familyButton(app) {
  return button("link", t("board.for_parents"), {
    "data-testid": "family",
    onclick: () => app.openOnNeed("family"),
  });
}

export function erasureWarning(app) {
  if (!mayBeErased()) return null;
  return button(null, t("board.family.may_be_erased"), {
    class: "may-be-erased",
    "data-testid": "may-be-erased",
    onclick: () => app.openOnNeed("family"),
  });
}
