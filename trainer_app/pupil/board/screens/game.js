// The board: dice, sheet and the one thing to do now.

import { classes, h, range } from "../dom.js";
import { cheer } from "../parts/cheer.js";
import { button } from "../parts/controls.js";
import { tray } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { keypad } from "../parts/keypad.js";
import { questionCard } from "../parts/question.js";
import { sheet } from "../parts/sheet.js";
import { topBar } from "../parts/top-bar.js";
import { t } from "../words.js";
import { endCard } from "./end.js";

function rolling({ view, play }) {
  const isFirst = view.dice.length === 0;
  const mustChoose = !view.mayRoll || play.kept.size === 5;
  const advice = isFirst ? "board.your_turn" : mustChoose ? "board.choose" : "board.keep_or_choose";
  const rollsLeft = range(3).map((roll) =>
    h("i", { class: classes(roll < view.rollsLeft && "left") }),
  );
  return h(
    "div",
    { class: "rolling" },
    h(
      "p",
      { class: classes("advice", !view.mayRoll && "urgent"), "aria-live": "polite" },
      t(advice),
      !view.mayRoll && icon("back"),
    ),
    view.mayRoll &&
      h(
        "button",
        {
          type: "button",
          class: "button primary roll",
          "data-testid": "roll",
          "data-first": true,
          disabled: !play.mayRoll,
          onclick: () => play.roll(),
        },
        t(isFirst ? "board.roll" : "board.roll_again"),
        h(
          "span",
          {
            class: "rolls",
            role: "img",
            "aria-label": t("board.rolls_left", { count: view.rollsLeft }),
          },
          rollsLeft,
        ),
      ),
  );
}

function crossOutCard({ view, play }) {
  const { name } = view.rules.boxes.find((box) => box.id === view.chosen);
  const choose = (move) => ({ disabled: play.isWaiting, onclick: () => play.move({ do: move }) });
  return h(
    "section",
    { class: "card paper confirm", "data-key": "confirm", "data-first": true, tabindex: -1 },
    h("h2", null, t("board.zero", { box: name })),
    h("p", null, t("board.zero_choice")),
    button("back", t("board.other_box"), {
      class: "button primary",
      "data-testid": "back",
      ...choose("back"),
    }),
    button("close", t("board.cross_out"), { "data-testid": "continue", ...choose("cross_out") }),
  );
}

function stage(app) {
  const { view, play } = app;
  if (view.end) return ["ended", endCard(app)];
  if (view.question) {
    return ["asking", view.dice.length > 0 && tray(app), questionCard(app), keypad(play)];
  }
  return view.confirmsZero
    ? ["asking", tray(app), crossOutCard(app)]
    : ["rolling-dice", tray(app), rolling(app)];
}

export function gameScreen(app) {
  const { view, play } = app;
  const { held } = play;
  const [phase, ...parts] = stage(app);

  return h(
    "div",
    {
      class: classes("game", phase),
      "data-testid": "board",
      "data-move": held?.move ?? view.move,
    },
    topBar(app),
    h("div", { class: "stage" }, parts),
    sheet(app, held?.sheet ?? view.sheet),
    held?.cheer && cheer(t(`board.cheer.${held.cheer}`)),
  );
}
