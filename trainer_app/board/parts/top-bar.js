// Who is playing, their stars, and the way out of a game.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { openSheets } from "../screens/sheets.js";
import {
  button,
  counter,
  dialog,
  iconButton,
  nameTag,
  picture,
  playerOnScreen,
} from "./controls.js";
import { icon } from "./icons.js";
import { muteButton } from "./mute-button.js";
import { rulesDialog } from "./rules.js";

function giveUpDialog(app) {
  return dialog(
    app,
    "give-up",
    t("board.give_up_sure"),
    h("p", null, app.view.stopWarning ?? t("board.give_up_note")),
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
    h(
      "div",
      { class: "pause-foot" },
      app.view.rules &&
        button("book", t("board.rules"), {
          class: "button quiet",
          "data-testid": "pause-rules",
          onclick: () => app.openDialog(rulesDialog),
        }),
      button("close", t("board.give_up"), {
        class: "button quiet",
        "data-testid": "give-up",
        onclick: () => app.openDialog(giveUpDialog),
      }),
    ),
  );
}

/** The home button, and the browser's Back. */
export function stepOut(app) {
  if (app.view.end) app.send("home");
  else app.openDialog(pauseDialog);
}

/** One button, as a seat alone is too small for a finger. It opens on the seat that was touched. */
function seats(app) {
  const { players, active } = app.view;
  const seat = (player, place) =>
    h("span", { class: place === active && "active", "data-seat": place }, picture(player.picture));
  const seatAt = (target) => Number(target.closest("[data-seat]")?.dataset.seat ?? active);
  return h(
    "button",
    {
      type: "button",
      class: "seats",
      "data-testid": "sheets",
      "aria-label": t("board.sheets"),
      title: t("board.sheets"),
      onclick: (event) => openSheets(app, seatAt(event.target)),
    },
    players.map(seat),
    icon("sheet"),
  );
}

export function topBar(app) {
  const { view, play } = app;
  const stars = play.held?.stars ?? view.stars;
  return h(
    "div",
    { class: "top-bar" },
    iconButton("home", t("board.home"), {
      "data-testid": "pause",
      onclick: () => stepOut(app),
    }),
    h("h1", { "data-testid": "player" }, nameTag(playerOnScreen(view))),
    view.players?.length > 1 && !view.end && seats(app),
    h(
      "div",
      { class: "top-counters" },
      view.target && counter("flag", view.target, t("board.target_is", { target: view.target })),
      counter("star", stars, t("board.stars", { count: stars })),
    ),
    view.rules &&
      iconButton("book", t("board.rules"), {
        class: "round open-rules",
        "data-testid": "rules",
        onclick: () => app.openDialog(rulesDialog),
      }),
    muteButton(app),
  );
}
