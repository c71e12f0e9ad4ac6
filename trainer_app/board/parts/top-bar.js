// Who is playing, their stars, and the way out of a game.

import { h } from "../dom.js";
import { t } from "../words.js";
import { button, counter, dialog, iconButton, nameTag, picture } from "./controls.js";
import { rulesDialog } from "./rules.js";

function giveUpDialog(app) {
  return dialog(
    app,
    "give-up",
    t("board.give_up_sure"),
    h("p", null, t("board.give_up_note")),
    button("play", t("board.go_on"), {
      class: "button primary",
      onclick: () => app.openDialog(null),
    }),
    button("close", t("board.give_up"), {
      "data-testid": "give-up-sure",
      onclick: () => app.play.move({ do: "give_up" }),
    }),
  );
}

function pauseDialog(app) {
  return dialog(
    app,
    "pause",
    t("board.pause"),
    button("play", t("board.go_on"), {
      class: "button primary",
      onclick: () => app.openDialog(null),
    }),
    button("home", t("board.home"), { "data-testid": "home", onclick: () => app.send("home") }),
    button("people", t("board.change_player"), {
      "data-testid": "change-player",
      onclick: () => app.send("leave"),
    }),
    button("close", t("board.give_up"), {
      class: "button quiet",
      "data-testid": "give-up",
      onclick: () => app.openDialog(giveUpDialog),
    }),
  );
}

function seats({ players, active }) {
  const seat = (player, place) =>
    h("li", { "aria-current": place === active && "true" }, picture(player.picture, player.name));
  return h("ol", { class: "seats" }, players.map(seat));
}

export function topBar(app) {
  const { view, play } = app;
  const stars = play.held?.stars ?? view.stars;
  return h(
    "div",
    { class: "top-bar" },
    iconButton("home", t("board.home"), {
      "data-testid": "pause",
      onclick: () => (view.end ? app.send("home") : app.openDialog(pauseDialog)),
    }),
    h(
      "h1",
      { "data-testid": "player" },
      nameTag(view.players?.[view.robotPlays ? view.active : view.answerer] ?? view.pupil),
    ),
    view.players?.length > 1 && !view.end && seats(view),
    view.target && counter("flag", view.target, t("board.target_is", { target: view.target })),
    counter("star", stars, t("board.stars", { count: stars })),
    view.rules &&
      iconButton("book", t("board.rules"), {
        "data-testid": "rules",
        onclick: () => app.openDialog(rulesDialog),
      }),
  );
}
