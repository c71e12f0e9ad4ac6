// The pocket edition's button that sends a child's work to school.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { icon } from "./icons.js";

export function handInButton({ view, handIn }) {
  if (!view.handIn) return null;
  const { hasNews } = view.handIn;
  return h(
    "button",
    {
      type: "button",
      class: classes("button hand-in", hasNews && "news"),
      "data-testid": "hand-in",
      "data-news": String(hasNews),
      disabled: !handIn.isEnabled,
      onclick: () => handIn.send(),
    },
    icon("share"),
    h("span", null, t("board.family.hand_in"), hasNews && h("small", null, t("board.family.news"))),
  );
}
