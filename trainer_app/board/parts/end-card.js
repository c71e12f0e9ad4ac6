// The card that ends a game or a round: its result, then what was earned and where to go.

import { h } from "../core/dom.js";
import { earnings } from "./earnings.js";
import { listenButton } from "./listen.js";

export function endCard(app, total, result, ways) {
  const { rest } = app.view;
  return h(
    "section",
    { class: "card paper end in-two", "data-testid": "game-over", "data-total": total },
    listenButton(app),
    h("div", { class: "result" }, result),
    h(
      "div",
      { class: "onward" },
      earnings(app),
      rest && h("p", { class: "rest", "data-testid": "rest" }, rest),
      ways,
    ),
  );
}
