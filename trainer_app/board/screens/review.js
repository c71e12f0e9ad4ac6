// After a game, the coach shows the best decision and the two that cost the most.

import { h } from "../core/dom.js";
import { inLanguage, t } from "../core/words.js";
import { askCoach } from "../game/coach.js";
import { choice, dialog } from "../parts/controls.js";
import { smallDice } from "../parts/dice.js";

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

/** Without a seat, the review is that of the first player who may have one. */
export function openReview(app, seat) {
  // The dialog holds the review itself, since coming back to the tab replaces the view.
  askCoach(app, { seat }, (review) =>
    app.openDialog(() => inLanguage(review.language, () => reviewDialog(app, review))),
  );
}

function reviewDialog(app, { seat, seats, best, costly }) {
  const people = seats.map((id) => ({ id, label: app.view.players[id].name }));
  return dialog(
    app,
    "review",
    t("board.coach"),
    app.view.players.filter(({ robot }) => !robot).length > 1 &&
      choice("seat", t("board.review.whose"), people, seat, (other) => openReview(app, other)),
    best && moment("best", t("board.review.best"), best),
    costly.map((one) => moment("costly", t("board.review.costly", { count: one.cost }), one)),
    !best && costly.length === 0 && h("p", null, t("board.review.nothing")),
  );
}
