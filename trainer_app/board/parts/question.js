// The card that asks a question and replies to its answers.

import { classes, h } from "../dom.js";
import { canSpeak } from "../voice.js";
import { t } from "../words.js";
import { columns } from "./columns.js";
import { button } from "./controls.js";
import { drawing } from "./drawings.js";
import { icon } from "./icons.js";

export function equation(question, play) {
  const slot = h(
    "output",
    {
      class: classes("slot", !play.held && "next"),
      "data-testid": "entry",
      "aria-label": t("board.your_answer"),
    },
    play.entry.text,
  );
  const [before, after] = question.equation?.split("?") ?? [
    "",
    question.hasPoints ? t("board.points") : "",
  ];
  const length = before.length + after.length;
  return h(
    "p",
    { class: "equation", style: `--length: ${length + 6}` },
    h("span", null, before),
    slot,
    h("span", { class: classes(!question.equation && "unit") }, after),
  );
}

function feedback(question, held, move) {
  const reply = (result, ...content) =>
    h(
      "p",
      {
        class: `feedback ${result}`,
        "data-testid": "feedback",
        "data-result": result,
        "data-key": move,
      },
      content,
    );
  if (held) {
    const praise = t(held.star ? `board.praise.${move % 3}` : "board.found");
    return reply("right", icon("check"), praise, held.star && icon("star"));
  }
  if (question.tries === 0) return null;
  return reply("wrong", icon("again"), t("board.not_quite", { typed: question.lastTyped }));
}

function help({ text, drawing: picture, solution }) {
  return [
    picture && drawing(picture, text),
    solution &&
      h(
        "ul",
        { class: "solution", "data-testid": "solution" },
        solution.map((line) => h("li", null, line)),
      ),
    h("p", { class: "hint", "data-testid": "hint" }, text),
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
      tool("speaker", t("board.listen"), "speak", () => play.readAloud(true)),
    !view.question.help?.solution &&
      !view.maySkip &&
      tool("bulb", t("board.help"), "help", () => play.move({ do: "help" })),
  );
}

export function questionCard({ view, play }) {
  const { question } = view;
  const { held } = play;
  return h(
    "section",
    {
      class: classes("card paper", question.columns && "in-columns", held && "answered"),
      tabindex: -1,
      "aria-label": question.prompt,
      "data-first": true,
      "data-key": "card",
      "data-testid": !held && "question",
      "data-help": question.step,
      "data-kind": question.kind,
      "data-box": question.box,
      "data-expression": question.expression,
      "data-entry": question.columns && "right-to-left",
    },
    h(
      "div",
      { class: classes("asked", question.isStory && "story") },
      h("h2", { "aria-live": "polite" }, question.prompt),
      question.rule && h("p", { class: "rule" }, question.rule),
    ),
    question.columns ? columns(question.columns, play) : equation(question, play),
    h(
      "div",
      { class: "reply", "aria-live": "polite" },
      feedback(question, held, held?.move ?? question.tries),
      !held && question.help && help(question.help),
    ),
    tools({ view, play }),
  );
}
