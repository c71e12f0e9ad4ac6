// The card that asks a question and replies to its answers.

import { canSpeak } from "../access/voice.js";
import { classes, h } from "../core/dom.js";
import { lazyPart } from "../core/lazy-loading.js";
import { grouped, t } from "../core/words.js";
import { button } from "./controls.js";
import { drawing } from "./drawings.js";
import { icon } from "./icons.js";
import { boxPicture } from "./sheet.js";

// The voice counts the first stars, then one in five.
const FIRST_STARS = 3;
const STARS_APART = 5;

export function equation(question, play) {
  const slot = h(
    "output",
    {
      class: classes("slot", !play.held && "next"),
      "data-testid": "entry",
      "aria-label": t("board.your_answer"),
    },
    grouped(play.entry.text),
  );
  const [before, after] = question.equation?.split("?") ?? [
    "",
    question.hasPoints ? t("board.points") : "",
  ];
  const length = before.length + after.length;
  return h(
    "p",
    { class: "equation", style: `--length: ${length + Math.max(6, play.entry.text.length + 3)}` },
    h("span", null, before),
    slot,
    h("span", { class: classes(!question.equation && "unit") }, after),
  );
}

function feedback(question, held, move) {
  const reply = (result, say, ...content) =>
    h(
      "p",
      {
        class: `feedback ${result}`,
        "data-testid": "feedback",
        "data-result": result,
        "data-key": move,
        "data-say": say,
        "data-finish": true,
      },
      content,
    );
  if (held) {
    const praise = t(held.star ? `board.praise.${move % 3}` : "board.found");
    const isCounted = held.star && (held.stars <= FIRST_STARS || held.stars % STARS_APART === 0);
    const say = [
      held.cheer && t(`board.cheer.${held.cheer}`),
      praise,
      isCounted && t("board.stars", { count: held.stars }),
    ];
    return reply(
      "right",
      say.filter(Boolean).join(" "),
      icon("check"),
      praise,
      held.star && icon("star"),
    );
  }
  if (question.tries === 0) return null;
  return reply("wrong", true, icon("again"), t("board.not_quite", { typed: question.lastTyped }));
}

/** A short calculation inside a sentence stays on one line. */
const unbroken = (line) =>
  line.replace(/\d+ [^\w\s] \d+ = \d+/g, (found) => found.replace(/ /g, "\u00a0"));

function help({ text, drawing: picture, solution, speech }) {
  return [
    picture && drawing(picture, text),
    solution &&
      h(
        "ul",
        { class: "solution", "data-testid": "solution" },
        solution.map((line) => h("li", null, unbroken(line))),
      ),
    h("p", { class: "hint", "data-testid": "hint", "data-say": speech }, text),
  ];
}

function tools({ view, play }) {
  const tool = (iconName, label, testId, onclick) =>
    button(iconName, label, {
      class: `button quiet tool-${testId}`,
      "data-testid": testId,
      disabled: play.isWaiting,
      onclick,
    });
  return h(
    "div",
    { class: "tools" },
    view.mayGoBack && tool("back", t("board.other_box"), "back", () => play.move({ do: "back" })),
    view.maySkip && tool("play", t("board.skip"), "skip", () => play.move({ do: "skip" })),
    canSpeak(view.language) &&
      tool("speaker", t("board.listen"), "speak", () => play.reading.repeat()),
    !view.question.help?.solution &&
      !view.maySkip &&
      tool("bulb", t("board.help"), "help", () => play.move({ do: "help" })),
  );
}

export function askedBox(box) {
  return h("span", { class: "asked-box", "data-testid": "asked-box" }, boxPicture(box));
}

export function questionCard({ view, play }) {
  const { question } = view;
  const { held } = play;
  const { grid } = question;
  const { gridSize, wayButton, writtenGrid } = lazyPart("grid") ?? {};
  const isDrawn = question.drawing && !question.help?.drawing && !question.help?.solution;
  return h(
    "section",
    {
      class: classes("card paper", grid && "in-columns", held && "answered"),
      style: grid && gridSize(grid),
      tabindex: -1,
      "aria-label": t("board.reader.question"),
      "data-first": true,
      "data-key": "card",
      "data-testid": !held && "question",
      "data-help": question.step,
      "data-kind": question.kind,
      "data-box": question.box,
      "data-expression": question.expression,
      "data-entry": grid && (grid.fromTheUnits ? "right-to-left" : "left-to-right"),
    },
    h(
      "div",
      {
        class: classes("asked", question.isStory && "story"),
        // A reply or some help takes the voice over from the question.
        "data-say": !held && !question.tries && !question.help && question.speech,
        "data-again": question.speech,
      },
      h("h2", null, question.boxPicture && askedBox(question.boxPicture), question.prompt),
      question.rule && h("p", { class: "rule" }, question.rule),
    ),
    grid ? writtenGrid(grid, play) : equation(question, play),
    h(
      "div",
      // Beside a tall grid the help may scroll, which the keys must be able to do too.
      { class: "reply", tabindex: grid && question.help && 0 },
      grid?.ways && !held && !question.help && wayButton(grid, play),
      held?.cheer && h("p", { class: "cheer" }, t(`board.cheer.${held.cheer}`)),
      feedback(question, held, held?.move ?? question.tries),
      isDrawn && drawing(question.drawing, question.prompt),
      !held && question.help && help(question.help),
    ),
    tools({ view, play }),
  );
}
