// A child's own first screen. One tap starts a game.

import { h } from "../dom.js";
import { button, counter, picture } from "../parts/controls.js";
import { t } from "../words.js";
import { optionsDialog } from "./options.js";
import { topicDialog } from "./practice.js";

function playButton(app) {
  const { game } = app.view.open;
  return button("play", t(game ? "board.resume" : "board.play"), {
    class: "button primary big",
    "data-testid": game ? "continue" : "new-game",
    "data-first": true,
    onclick: () => app.send("start"),
  });
}

export function homeScreen(app) {
  const { pupil, stars, best, target, rules, ruleSets, open } = app.view;
  const { name } = ruleSets.find(({ id }) => id === rules);
  return h(
    "div",
    { class: "screen home", "data-key": "home" },
    h(
      "section",
      { class: "paper welcome" },
      picture(pupil.picture),
      h("h1", null, t("board.hello", { name: pupil.name })),
      h(
        "div",
        { class: "counters" },
        counter("star", stars, t("board.stars", { count: stars })),
        best !== null && counter("trophy", best, t("board.best", { best })),
      ),
      playButton(app),
      h(
        "div",
        { class: "ways" },
        button("target", t("board.practice"), {
          "data-testid": "practice",
          onclick: () => (open.practice ? app.send("practise") : app.openDialog(topicDialog)),
        }),
        button("chart", t("board.progress"), {
          "data-testid": "progress",
          onclick: () => app.send("progress"),
        }),
      ),
      !open.game &&
        button("sliders", `${name} · ${t("board.target_is", { target })}`, {
          class: "button quiet",
          "data-testid": "options",
          onclick: () => app.openDialog(optionsDialog),
        }),
    ),
    button("people", t("board.change_player"), {
      "data-testid": "change-player",
      onclick: () => app.send("leave"),
    }),
  );
}
