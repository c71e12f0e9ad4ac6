// A fluency check: a calm bar, one calculation after another, and the child's own best.

import { canSpeak } from "../access/voice.js";
import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { keypad } from "../input/keypad.js";
import { confetti } from "../parts/cheer.js";
import { button, iconButton, nameTag, picture } from "../parts/controls.js";
import { handInButton } from "../parts/hand-in.js";
import { icon } from "../parts/icons.js";
import { muteButton } from "../parts/mute-button.js";
import { playNext } from "../parts/play-next.js";
import { equation } from "../parts/question.js";
import { stepOut } from "../parts/top-bar.js";

/** It fills up, with no figure and no change of colour. With no clock it counts calculations. */
function bar({ view, play }) {
  const { msInAll, msLeft, move, length } = view;
  const share = msInAll ? 1 - (msLeft - play.clock.ms) / msInAll : move / length;
  return h(
    "div",
    { class: "calm-bar", "data-testid": "calm-bar", "aria-hidden": "true" },
    h("span", { style: `transform: scaleX(${Math.min(share, 1).toFixed(3)})` }),
  );
}

function readyCard({ view, play }) {
  const text = t(view.msInAll ? "board.check.with_a_clock" : "board.check.with_no_clock");
  return h(
    "section",
    { class: "card paper end", "data-key": "ready" },
    picture(view.pupil.picture),
    h("h2", null, view.title),
    h("p", null, text),
    button("play", t(view.move || play.clock.ms ? "board.resume" : "board.check.go"), {
      class: "button primary big",
      "data-testid": "start-check",
      "data-first": true,
      onclick: () => play.clock.start(),
    }),
    canSpeak(view.language) &&
      button("speaker", t("board.listen"), {
        class: "button quiet",
        onclick: () => play.reading.repeat(),
      }),
  );
}

function calculationCard({ view, play }) {
  return h(
    "section",
    {
      class: "card paper",
      tabindex: -1,
      "aria-label": t("board.reader.question"),
      "data-first": true,
      "data-key": "card",
      "data-testid": "question",
      "data-kind": view.question.kind,
      "data-expression": view.question.expression,
    },
    h("div", { class: "asked" }, equation(view.question, play)),
    h(
      "div",
      { class: "tools" },
      button("play", t("board.check.pass"), {
        class: "button quiet tool-pass",
        "data-testid": "skip",
        disabled: play.isWaiting,
        onclick: () => play.clock.answer(null),
      }),
    ),
  );
}

function endCard(app) {
  const { total, best, isNewBest } = app.view.end;
  const bestText = isNewBest ? t("board.check.new_best") : t("board.check.best", { best });
  return h(
    "section",
    { class: "card paper end", "data-testid": "game-over", "data-total": total },
    isNewBest && confetti(),
    picture(app.view.pupil.picture),
    h("h2", null, t("board.check.over")),
    total > 0 && h("p", { class: "final" }, t("board.check.right", { count: total })),
    best > 0 && h("p", { "data-testid": "best" }, icon("trophy"), " ", bestText),
    // No focus here: an Enter meant for the last answer must not take the result away.
    playNext(app, { "data-first": false }),
    button("home", t("board.home"), {
      class: "button quiet",
      "data-testid": "home",
      onclick: () => app.send("home"),
    }),
    handInButton(app),
  );
}

export function fluencyScreen(app) {
  const { view, play } = app;
  const isAsking = play.clock.isRunning;
  const waitingCard = view.end ? endCard : readyCard;
  return h(
    "div",
    {
      class: classes("game practice", isAsking && "asking"),
      "data-testid": "board",
      "data-move": view.move,
    },
    h(
      "div",
      { class: "top-bar" },
      iconButton("home", t("board.home"), { "data-testid": "pause", onclick: () => stepOut(app) }),
      h("h1", { "data-testid": "player" }, nameTag(view.pupil)),
      muteButton(app),
    ),
    !view.end && bar(app),
    h(
      "div",
      { class: "stage" },
      isAsking ? [calculationCard(app), keypad(play)] : waitingCard(app),
    ),
  );
}
