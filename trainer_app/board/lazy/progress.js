// The child's own progress. It compares them with nobody, and nothing on it can be lost.

import { h, range } from "../core/dom.js";
import { t, timesSign } from "../core/words.js";
import { choice, nameTag } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { backHomeBar } from "./back-home-bar.js";

const STATES = ["unseen", "fragile", "in_progress", "mastered"];

function factTable(app) {
  const { tables } = app.view;
  const skills = Object.keys(tables);
  const skill = app.local.skill ?? skills.at(-1);
  const sign = skill === "addition_facts" ? "+" : timesSign();
  const numbers = range(10).map((index) => String(index + 1));
  const cell = ([state, answers], row, column) => {
    const label = `${row + 1} ${sign} ${column + 1}, ${t(`board.state.${state}`)}`;
    return h(
      "td",
      { class: state, "aria-label": label },
      state === "mastered" && icon("star"),
      state === "unseen" && "•".repeat(answers),
    );
  };
  const tabs = skills.map((id) => ({ id, label: t(`board.facts.${id}`) }));
  return h(
    "section",
    { class: "paper facts", "data-say": t("board.my_tables") },
    choice("facts", t("board.my_tables"), tabs, skill, (id) => app.remember({ skill: id })),
    h(
      "table",
      { "data-testid": "facts" },
      h(
        "tr",
        null,
        h("th", null, sign),
        numbers.map((number) => h("th", { scope: "col" }, number)),
      ),
      tables[skill].map((states, row) =>
        h(
          "tr",
          null,
          h("th", { scope: "row" }, numbers[row]),
          states.map((state, column) => cell(state, row, column)),
        ),
      ),
    ),
    h(
      "ul",
      { class: "legend" },
      STATES.map((state) =>
        h(
          "li",
          null,
          h("i", { class: state }, state === "mastered" && icon("star")),
          t(`board.state.${state}`),
        ),
      ),
    ),
  );
}

export default function progressScreen(app) {
  const { pupil, bests } = app.view;
  const best = ({ name, total }) =>
    h("li", null, icon("trophy"), h("b", null, String(total)), h("small", null, name));
  return h(
    "div",
    { class: "progress", "data-key": "progress" },
    backHomeBar(app, h("h1", null, nameTag(pupil))),
    factTable(app),
    bests.length > 0 &&
      h("ul", { class: "paper bests", "aria-label": t("board.my_bests") }, bests.map(best)),
  );
}
