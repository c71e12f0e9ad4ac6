// A round of practice on the same board.

import { classes, h, range } from "../core/dom.js";
import { t } from "../core/words.js";
import { keypad } from "../input/keypad.js";
import { confetti } from "../parts/cheer.js";
import { button, picture } from "../parts/controls.js";
import { face } from "../parts/dice.js";
import { endCard } from "../parts/end-card.js";
import { handInButton } from "../parts/hand-in.js";
import { icon } from "../parts/icons.js";
import { playNext } from "../parts/play-next.js";
import { questionCard } from "../parts/question.js";
import { topBar } from "../parts/top-bar.js";

function path(done, length) {
  const step = (index) =>
    h(
      "span",
      { class: classes(index < done.length && "done", index === done.length && "now") },
      index < done.length && icon(done[index] ? "star" : "check"),
    );
  const label = t("board.questions_done", { done: done.length, length });
  return h("div", { class: "path", role: "img", "aria-label": label }, range(length).map(step));
}

function chosenDice(dice) {
  return h(
    "div",
    { class: "tray" },
    dice.map((value) =>
      h(
        "span",
        { class: "die", role: "img", "aria-label": t("board.die", { face: value }) },
        face(value),
      ),
    ),
    h("p", null, t("board.chosen_dice")),
  );
}

function roundEnd(app) {
  const { pupil, stars, topic } = app.view;
  const result = [
    confetti(),
    picture(pupil.picture),
    h("h2", null, t("board.practice_done")),
    h("p", { class: "final" }, icon("star"), " ", t("board.stars", { count: stars })),
  ];
  return endCard(app, stars, result, [
    playNext(app),
    handInButton(app),
    h(
      "div",
      { class: "afterwards" },
      button("again", t("board.once_more"), {
        class: "button quiet",
        "data-testid": "practise-again",
        onclick: () => app.send("practise", { topic }),
      }),
      button("chart", t("board.progress"), {
        class: "button quiet",
        "data-testid": "progress",
        onclick: () => app.send("progress"),
      }),
    ),
  ]);
}

export function practiceScreen(app) {
  const { view, play } = app;
  const parts = view.end
    ? [roundEnd(app)]
    : [view.dice.length > 0 && chosenDice(view.dice), questionCard(app), keypad(play)];
  return h(
    "div",
    {
      class: classes("game practice", !view.end && "asking", view.question?.grid && "writing"),
      "data-testid": "board",
      "data-move": play.held?.move ?? view.move,
    },
    topBar(app),
    path(play.held?.done ?? view.done, view.length),
    h("div", { class: "stage" }, parts),
  );
}
