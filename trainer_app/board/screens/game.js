// The board: dice, sheet and the one thing to do now.

import { classes, h, range } from "../core/dom.js";
import { lazyPart } from "../core/lazy-loading.js";
import { t } from "../core/words.js";
import { askCoach } from "../game/coach.js";
import { keypad } from "../input/keypad.js";
import { confetti } from "../parts/cheer.js";
import { button } from "../parts/controls.js";
import { facePad, tray } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { listenButton } from "../parts/listen.js";
import { askedBox, questionCard } from "../parts/question.js";
import { sheet } from "../parts/sheet.js";
import { goalStrip } from "../parts/stage.js";
import { topBar } from "../parts/top-bar.js";
import { gameEnd } from "./end.js";

function advice({ view, play }) {
  const { name } = view.players[view.active];
  if (view.robotPlays && view.stage) return view.stage.advice;
  if (view.robotPlays) return t(view.dice.length ? "board.robot_thinks" : "board.robot_turn");
  if (play.takesAFace)
    return t(play.tapped.place === null ? "board.tap_faces" : "board.correct_face", {
      name,
      count: view.limits.dice,
      rolls: view.limits.rolls,
    });
  if (view.dice.length === 0)
    return view.players.length > 1 ? t("board.turn_of", { name }) : t("board.your_turn");
  if (view.coach !== undefined) return view.coach?.text ?? t("board.coach_thinks");
  return t(!view.mayRoll || play.keepsAll ? "board.choose" : "board.keep_or_choose");
}

/** What the voice says of the advice. The guide's hand may speak in its place. */
function aloud({ view, play }, guide) {
  if (guide?.sentence && !view.coach) return { "data-quiet": true };
  const isAsWritten = view.coach !== undefined || play.tapped.place !== null;
  if (isAsWritten || !view.instruction || (play.keepsAll && view.mayRoll))
    return { "data-say": true };
  const { now, again } = view.instruction;
  // The robot does not wait for the voice.
  return { "data-say": now || null, "data-again": again, "data-finish": view.robotPlays };
}

export function rollButton({ view, play }) {
  const left = range(view.limits.rolls).map((roll) =>
    h("i", { class: classes(roll < view.rollsLeft && "left") }),
  );
  const label = t("board.rolls_left", { count: view.rollsLeft });
  return h(
    "button",
    {
      type: "button",
      class: "button primary roll",
      "data-testid": "roll",
      "data-first": true,
      disabled: !play.mayRoll,
      onclick: () => play.roll(),
    },
    t(view.dice.length ? "board.roll_again" : "board.roll"),
    h("span", { class: "rolls", role: "img", "aria-label": label }, left),
  );
}

function rolling(app, guide) {
  const { view, play } = app;
  const isUrgent = view.mayChoose && !view.mayRoll && !play.takesAFace && view.coach === undefined;
  return h(
    "div",
    { class: "rolling" },
    h(
      "p",
      {
        class: classes("advice", isUrgent && "urgent", view.coach && "coached"),
        "data-testid": "advice",
        ...aloud(app, guide),
      },
      advice(app),
      isUrgent && icon("back"),
    ),
    h(
      "div",
      { class: "actions" },
      play.takesAFace ? facePad(app) : view.mayRoll && rollButton(app),
      view.mayBeCoached &&
        button("whistle", t("board.coach"), {
          class: "button coach",
          "data-testid": "coach",
          onclick: () => askCoach(app),
        }),
      listenButton(app),
    ),
  );
}

function crossOutCard(app) {
  const { view, play } = app;
  const box = view.rules.boxes.find((box) => box.id === view.chosen);
  const choose = (move) => ({ disabled: play.isWaiting, onclick: () => play.move({ do: move }) });
  return h(
    "section",
    { class: "card paper confirm", "data-key": "confirm", "data-first": true, tabindex: -1 },
    h("h2", null, askedBox(box), t("board.zero", { box: box.name })),
    h("p", aloud(app), t("board.zero_choice")),
    button("back", t("board.other_box"), {
      class: "button primary",
      "data-testid": "back",
      ...choose("back"),
    }),
    button("close", t("board.cross_out"), { "data-testid": "continue", ...choose("cross_out") }),
    listenButton(app),
  );
}

function stage(app, guide) {
  const { view, play } = app;
  if (view.end) return ["ended", gameEnd(app)];
  if (view.question) {
    return [
      view.question.grid ? "asking writing" : "asking",
      view.dice.length > 0 && tray(app),
      questionCard(app),
      play.takesAFace ? facePad(app) : keypad(play),
    ];
  }
  return view.confirmsZero
    ? ["asking", tray(app), crossOutCard(app), play.takesAFace && facePad(app)]
    : ["rolling-dice", goalStrip(app), tray(app), rolling(app, guide)];
}

export function gameScreen(app) {
  const { view, play } = app;
  const { held } = play;
  const guide = view.guide && !held && lazyPart("guide")?.(app);
  const [phase, ...parts] = stage(app, guide);

  return h(
    "div",
    {
      class: classes(
        "game",
        phase,
        view.players.length > 1 && "together",
        (view.setUp === "classroom" || view.isPocket) && "crowded",
      ),
      "data-testid": "board",
      "data-move": held?.move ?? view.move,
    },
    topBar(app),
    h("div", { class: "stage" }, parts),
    sheet(app, held?.sheet ?? view.sheets[view.end ? 0 : view.active]),
    held?.cheer && confetti(),
    // The hand would hide the help.
    !view.question?.help && guide?.hand,
  );
}
