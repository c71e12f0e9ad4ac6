// The card that asks a question and replies to its answers.

import { classes, h } from "../dom.js";
import { t } from "../words.js";
import { columns } from "./columns.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

function equation(question, play) {
  const slot = h(
    "output",
    {
      class: classes("slot", !play.held && "next"),
      "data-testid": "entry",
      "aria-label": t("board.your_answer"),
    },
    play.entry.text,
  );
  const [before, after] = question.equation?.split("?") ?? ["", t("board.points")];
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

function help(question) {
  if (!question.solution) return question.hint && h("p", { class: "hint" }, question.hint);
  return h(
    "div",
    { class: "solution", "data-testid": "solution" },
    h(
      "ul",
      null,
      question.solution.map((line) => h("li", null, line)),
    ),
    h("p", { class: "hint" }, t("board.type_it", { answer: question.answer })),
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
      "data-kind": question.kind,
      "data-box": question.box,
      "data-expression": question.expression,
      "data-entry": question.columns && "right-to-left",
    },
    h(
      "div",
      { class: "asked" },
      h("h2", { "aria-live": "polite" }, question.prompt),
      question.rule && h("p", { class: "rule" }, question.rule),
    ),
    question.columns ? columns(question.columns, play) : equation(question, play),
    h(
      "div",
      { class: "reply", "aria-live": "polite" },
      feedback(question, held, held?.move ?? question.tries),
      !held && help(question),
    ),
    h(
      "div",
      { class: "tools" },
      view.mayGoBack &&
        !held &&
        button("back", t("board.other_box"), {
          class: "button quiet",
          "data-testid": "back",
          onclick: () => play.move({ do: "back" }),
        }),
    ),
  );
}
