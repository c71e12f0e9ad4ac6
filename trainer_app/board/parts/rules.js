// Every box's rule, with an example in dice.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { dialog } from "./controls.js";
import { smallDice } from "./dice.js";

function example(box) {
  return h(
    "span",
    { class: "example" },
    smallDice(box.example, box.exampleLit),
    h("b", null, String(box.examplePoints)),
  );
}

export function rulesDialog(app) {
  const { boxes, bonus } = app.view.rules;
  const upper = boxes.filter((box) => box.face);
  const row = (box, rule) => h("li", null, h("b", null, box.name), example(box), rule);
  return dialog(
    app,
    "rules",
    t("board.rules"),
    h(
      "div",
      { class: "rule-lists" },
      h(
        "div",
        null,
        upper.length > 0 && h("p", null, t("board.upper_rule")),
        h(
          "ul",
          null,
          upper.map((box) => row(box)),
        ),
        bonus && h("p", null, bonus),
      ),
      h(
        "ul",
        null,
        boxes.filter((box) => !box.face).map((box) => row(box, h("small", null, box.rule))),
      ),
    ),
  );
}
