// Digits in the page itself: a tablet's own keyboard would cover the question.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { icon } from "../parts/icons.js";

export function keypad(play) {
  const key = (name, content, onclick, label) =>
    h(
      "button",
      {
        type: "button",
        class: `key key-${name}`,
        "data-testid": `key-${name}`,
        "aria-label": label,
        disabled: play.isWaiting,
        onclick,
        // A clicked key does not take the focus, so Enter still gives the answer.
        onmousedown: (event) => event.preventDefault(),
      },
      content,
    );
  const digits = (row) => row.map((digit) => key(digit, String(digit), () => play.type(digit)));
  return h(
    "div",
    { class: "keypad", role: "group", "aria-label": t("board.keypad") },
    digits([1, 2, 3, 4, 5]),
    key("erase", icon("erase"), () => play.erase(), t("board.erase")),
    digits([6, 7, 8, 9, 0]),
    key("ok", icon("check"), () => play.submit(), t("board.ok")),
  );
}
