// The end of a game: the total against the target or the other players, and playing again.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { confetti } from "../parts/cheer.js";
import { button, nameTag, picture } from "../parts/controls.js";
import { endCard } from "../parts/end-card.js";
import { handInButton } from "../parts/hand-in.js";
import { icon } from "../parts/icons.js";
import { playNext } from "../parts/play-next.js";
import { crowns, rivalSays } from "../parts/stage.js";
import { thingPicture } from "../parts/things.js";
import { playAgain } from "./play-again.js";
import { openReview } from "./review.js";
import { openSheets } from "./sheets.js";

const fact = (iconName, text) => h("li", null, icon(iconName), text);

function ofAStage({ stage, pupil }) {
  const {
    title,
    crowns: won,
    crownsLabel,
    total,
    isReached,
    outcome,
    unaided,
    note,
  } = stage.result;
  const named = { role: "img", "aria-label": crownsLabel };
  return [
    confetti(),
    won ? crowns(won, { ...named, "data-testid": "crowns" }) : picture(pupil.picture),
    h("h2", null, title),
    h(
      "ul",
      null,
      fact("sheet", total),
      fact(isReached ? "check" : "flag", outcome),
      unaided && fact("star", unaided),
      note && fact("trophy", note),
    ),
    stage.says && rivalSays(stage),
  ];
}

function alone({ end, target, stars, pupil }) {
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

function together({ end, players, language, earnings }) {
  const ranked = players
    .map((player, seat) => ({ player, seat, place: end.places[seat], total: end.totals[seat] }))
    .sort((a, b) => a.place - b.place);
  const winners = ranked.filter(({ place }) => place === 1).map(({ player }) => player.name);
  const names = new Intl.ListFormat(language).format(winners);
  const gain = (one) => one && h("small", { class: "gain" }, thingPicture(one), one.text);
  const line = ({ player, seat, place, total }) =>
    h(
      "li",
      { "data-place": place },
      place === 1 ? icon("trophy") : `${place}.`,
      nameTag(player),
      gain(earnings?.friends?.[seat]),
      h("b", null, String(total)),
    );
  const hasGains = ranked.some(({ seat }) => earnings?.friends?.[seat]);
  return [
    confetti(),
    h("h2", null, t("board.winners", { names, count: winners.length })),
    h("ol", { class: ranked.length > 5 ? "long" : hasGains && "with-gains" }, ranked.map(line)),
  ];
}

/** A table of friends, or of real dice, would rather play again than see one child go on. */
const isATable = ({ stage, players, realDice }) => !stage && (players.length > 1 || realDice);

function againButton(app, attributes) {
  return button("again", t(app.view.mode === "game" ? "board.play_again" : "board.own_game"), {
    "data-testid": isATable(app.view) ? "play-again" : "new-game",
    onclick: () => playAgain(app),
    ...attributes,
  });
}

function afterwards(app) {
  const { view } = app;
  const quiet = (iconName, label, testId, onclick) =>
    button(iconName, label, { class: "button quiet", "data-testid": testId, onclick });
  const map = view.stage?.result.map;
  const sheets = t(view.players.length === 1 ? "board.my_sheet" : "board.sheets");
  const coach = t(view.coach === null ? "board.coach_thinks" : "board.review.open");
  return h(
    "div",
    { class: "afterwards" },
    isATable(view) && quiet("play", view.next.name, "play-next", () => app.send("next")),
    !isATable(view) && !view.stage && againButton(app, { class: "button quiet" }),
    map && quiet("flag", map, "journey", () => app.send("journey")),
    quiet("sheet", sheets, "sheets", () => openSheets(app, 0)),
    view.mayBeCoached && quiet("whistle", coach, "coach", () => openReview(app)),
  );
}

export function gameEnd(app) {
  const { view } = app;
  const result = view.stage ? ofAStage : view.players.length === 1 ? alone : together;
  const nextChild =
    view.setUp === "classroom" &&
    button("people", t("board.change_player"), {
      "data-testid": "change-player",
      onclick: () => app.send("leave"),
    });
  const onward = isATable(view)
    ? againButton(app, { class: "button primary big", "data-first": true })
    : playNext(app);
  const ways = [onward, handInButton(app), nextChild, afterwards(app)];
  return endCard(app, view.end.total, result(view), ways);
}
