// The end of a game: the total against the target or the other players, and playing again.

import { h } from "../dom.js";
import { confetti } from "../parts/cheer.js";
import { button, nameTag, picture } from "../parts/controls.js";
import { handInButton } from "../parts/hand-in.js";
import { icon } from "../parts/icons.js";
import { t } from "../words.js";
import { playAgain } from "./play-again.js";
import { openReview } from "./review.js";
import { openSheets } from "./sheets.js";

function alone({ end, target, stars, pupil }) {
  const fact = (iconName, text) => h("li", null, icon(iconName), text);
  return [
    (end.won || end.isRecord) && confetti(),
    picture(pupil.picture),
    h("h2", null, t(end.won ? "board.won" : "board.well_played")),
    h("p", { class: "final" }, h("b", null, String(end.total)), " ", t("board.points")),
    h(
      "ul",
      null,
      fact("flag", t(end.won ? "board.target_beaten" : "board.target_is", { target })),
      fact("star", t("board.stars", { count: stars })),
      fact("trophy", t(end.isRecord ? "board.new_best" : "board.best", { best: end.best })),
    ),
  ];
}

function together({ end, players, language }) {
  const ranked = players
    .map((player, seat) => ({ player, place: end.places[seat], total: end.totals[seat] }))
    .sort((a, b) => a.place - b.place);
  const winners = ranked.filter(({ place }) => place === 1).map(({ player }) => player.name);
  const names = new Intl.ListFormat(language).format(winners);
  const line = ({ player, place, total }) =>
    h(
      "li",
      { "data-place": place },
      place === 1 ? icon("trophy") : `${place}.`,
      nameTag(player),
      h("b", null, String(total)),
    );
  return [
    confetti(),
    h("h2", null, t("board.winners", { names, count: winners.length })),
    h("ol", { class: ranked.length > 5 && "long" }, ranked.map(line)),
  ];
}

export function endCard(app) {
  const { view } = app;
  const isAlone = view.players.length === 1;
  return h(
    "section",
    { class: "card paper end", "data-testid": "game-over", "data-total": view.end.total },
    isAlone ? alone(view) : together(view),
    button("again", t(view.mode === "challenge" ? "board.play" : "board.play_again"), {
      class: "button primary big",
      "data-testid": isAlone && !view.realDice ? "new-game" : "play-again",
      "data-first": true,
      onclick: () => playAgain(app),
    }),
    handInButton(app),
    view.setUp === "classroom" &&
      button("people", t("board.change_player"), {
        "data-testid": "change-player",
        onclick: () => app.send("leave"),
      }),
    h(
      "div",
      { class: "afterwards" },
      button("sheet", t(isAlone ? "board.my_sheet" : "board.sheets"), {
        class: "button quiet",
        "data-testid": "sheets",
        onclick: () => openSheets(app, 0),
      }),
      view.mayBeCoached &&
        button("whistle", t(view.coach === null ? "board.coach_thinks" : "board.review.open"), {
          class: "button quiet",
          "data-testid": "coach",
          onclick: () => openReview(app),
        }),
    ),
  );
}
