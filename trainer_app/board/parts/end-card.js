// The card that ends a game or a round: its result, then what was earned and where to go.

import { classes, h } from "../core/dom.js";
import { doorNews, earnings } from "./earnings.js";
import { listenButton } from "./listen.js";
import { weekLine } from "./week.js";

export function endCard(app, total, result, ways) {
  const { rest, players = [] } = app.view;
  // At a table of friends, nobody would know whose week it is.
  const isAlone = players.filter(({ robot }) => !robot).length <= 1;
  const week = isAlone && weekLine(app.view);
  return h(
    "section",
    { class: "card paper end in-two", "data-testid": "game-over", "data-total": total },
    listenButton(app),
    h("div", { class: classes("result", week && "with-week") }, result, week, doorNews(app.view)),
    h(
      "div",
      { class: "onward" },
      earnings(app),
      rest && h("p", { class: "rest", "data-testid": "rest" }, rest),
      ways,
    ),
  );
}
