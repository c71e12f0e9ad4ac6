// In the pocket edition: whether a child's work has reached school, or the button that sends it.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { icon } from "./icons.js";

function syncLine({ waiting, isDone, text }) {
  return h(
    "p",
    { class: classes("sync", isDone && "done"), "data-testid": "sync", "data-waiting": waiting },
    icon(isDone ? "check" : "again"),
    h("span", null, text),
  );
}

export function handInButton({ view, handIn }) {
  if (view.sync) return syncLine(view.sync);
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
