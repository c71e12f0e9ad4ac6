// After a game, the coach shows the best decision and the two that cost the most.

import { askCoach } from "../coach.js";
import { h } from "../dom.js";
import { choice, dialog } from "../parts/controls.js";
import { smallDice } from "../parts/dice.js";
import { t } from "../words.js";

function decision({ box, keep }) {
  if (box) return [t("board.review.wrote", { box })];
  return keep.length ? [t("board.review.kept"), smallDice(keep)] : [t("board.review.kept_none")];
}

function moment(kind, title, { round, dice, chosen, best }) {
  return h(
    "div",
    { class: `moment ${kind}`, "data-testid": `moment-${kind}` },
    h("h3", null, title),
    h("p", null, t("board.review.round", { round }), smallDice(dice)),
    h("p", null, t("board.review.you"), " ", decision(chosen)),
    kind === "costly" && h("p", null, t("board.review.coach"), " ", decision(best)),
  );
}

export function openReview(app, seat = 0) {
  askCoach(app, { seat }, () => {
    app.local.seat = seat;
    app.openDialog(reviewDialog);
  });
}

function reviewDialog(app) {
  const { best, costly = [] } = app.view.coach ?? {};
  const people = app.view.players.flatMap(({ name, robot }, id) =>
    robot ? [] : [{ id, label: name }],
  );
  return dialog(
    app,
    "review",
    t("board.coach"),
    people.length > 1 &&
      choice("seat", t("board.review.whose"), people, app.local.seat, (seat) =>
        openReview(app, seat),
      ),
    best && moment("best", t("board.review.best"), best),
    costly.map((one) => moment("costly", t("board.review.costly", { count: one.cost }), one)),
  );
}
