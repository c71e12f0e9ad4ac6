// The child's own progress. It compares them with nobody, and nothing on it can be lost.

import { classes, h, range } from "../core/dom.js";
import { t, timesSign } from "../core/words.js";
import { addressOf } from "../hosts/host.js";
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

function file(pupil, iconName, label, name) {
  // Another tab may sign another child in before this link is followed.
  const href = addressOf(`mine/${name}?as=${pupil.id}`);
  const link = { class: "button quiet", href, "data-testid": iconName };
  return h("a", link, icon(iconName), label);
}

export default function progressScreen(app) {
  const { pupil, bests, advice } = app.view;
  const best = ({ name, total }) =>
    h("li", null, icon("trophy"), h("b", null, String(total)), h("small", null, name));
  return h(
    "div",
    { class: "progress", "data-key": "progress" },
    backHomeBar(app, h("h1", null, nameTag(pupil))),
    factTable(app),
    h(
      "div",
      { class: "beside" },
      bests.length > 0 &&
        h("ul", { class: "paper bests", "aria-label": t("board.my_bests") }, bests.map(best)),
      h(
        "section",
        {
          class: classes("paper parents", app.view.isPocket && "no-files"),
          "data-testid": "advice",
        },
        h("h2", null, t("board.for_parents")),
        h("p", null, advice.join(" ")),
        !app.view.isPocket &&
          h(
            "div",
            { class: "files" },
            file(pupil, "print", t("board.print"), "sheets.pdf"),
            app.view.setUp === "home" && file(pupil, "send", t("board.hand_in"), "hand-in.json"),
          ),
      ),
    ),
  );
}
