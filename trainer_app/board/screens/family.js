// The pocket edition's two ways into the family's dialog.

import { mayBeErased } from "../keeping.js";
import { loadOnNeed, onNeed } from "../on-need.js";
import { button } from "../parts/controls.js";
import { t } from "../words.js";

async function openFamily(app) {
  if (await loadOnNeed(app.root, "family")) app.openDialog(onNeed("family"));
  else app.tell(t("board.not_loaded"));
}

export function familyButton(app) {
  return button("link", t("board.for_parents"), {
    "data-testid": "family",
    onclick: () => openFamily(app),
  });
}

export function erasureWarning(app) {
  if (!mayBeErased()) return null;
  return button(null, t("board.family.may_be_erased"), {
    class: "may-be-erased",
    "data-testid": "may-be-erased",
    onclick: () => openFamily(app),
  });
}
