// The first screen: who plays?

import { classes, h } from "../core/dom.js";
import { t, timesSign } from "../core/words.js";
import { button, choice, picture } from "../parts/controls.js";
import { face } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { askForCode } from "./code.js";
import { familyButton } from "./family.js";
import { languageChoice, newPlayerDialog } from "./new-player.js";

const MOST_LARGE_TILES = 7;
const MOST_UPRIGHT_TILES = 14;

/** In place of the list of names, while two players on a family's device may be one child. */
function sameChildScreen(app, { players, question, note, yes, no }) {
  const answer = (isSame, testId) => ({
    "data-testid": testId,
    onclick: () => app.send("same-child", { players: players.map(({ id }) => id), isSame }),
  });
  const player = ({ name, picture: animal, lines }) =>
    h(
      "div",
      null,
      picture(animal),
      h("bdi", null, name),
      lines.map((line) => h("small", null, line)),
    );
  return h(
    "div",
    { class: "screen", "data-key": `same-child ${players.map(({ id }) => id)}` },
    h(
      "div",
      { class: "paper same-child" },
      h("h1", null, question),
      h("div", { class: "two" }, players.map(player)),
      h("p", { "data-say": note }, note),
      h(
        "div",
        { class: "two" },
        button("check", yes, answer(true, "same-child")),
        button("people", no, answer(false, "two-children")),
      ),
    ),
  );
}

/** A first visit sees a throw of the dice, and the question that it leads to. */
function whatYamsIs() {
  const die = (value) => face(value, { "data-kept": value === 4 });
  return h(
    "section",
    { class: "paper what", "data-testid": "what" },
    h(
      "div",
      { "aria-hidden": "true" },
      [4, 4, 4, 2, 6].map(die),
      h("b", null, `3 ${timesSign()} 4 = ?`),
    ),
    h("p", null, t("board.what")),
  );
}

function teacherButton(view) {
  const isFirstStart = view.setUp === "home" && view.pupils.length === 0;
  const link = { class: "button", href: "teacher", "data-testid": "teacher" };
  return h("a", link, icon("lock"), isFirstStart ? t("board.first_start") : t("board.teacher"));
}

export function whoScreen(app) {
  const { view, local } = app;
  if (view.sameChild) return sameChildScreen(app, view.sameChild);
  const classNames = [...new Set(view.pupils.map((pupil) => pupil.class))].sort();
  const byClass = view.pupils.length > 12 && classNames.length > 1;
  // A class that is added meanwhile does not take the place of the one in view.
  if (!classNames.includes(local.shownClass)) local.shownClass = classNames[0];
  const { shownClass } = local;
  const pupils = view.pupils.filter((pupil) => !byClass || pupil.class === shownClass);
  const enter = (pupil) =>
    view.setUp === "home"
      ? app.send("pick", { pupil: pupil.id })
      : askForCode(app, pupil, (code) => app.send("pick", { pupil: pupil.id, code }));
  const tile = (testId, onclick, image, name, hasWork) =>
    h(
      "button",
      { type: "button", class: "tile", "data-testid": testId, disabled: local.isSettling, onclick },
      image,
      h("bdi", { class: /[^\s-]{9}|.{22}/.test(name) && "long" }, name),
      hasWork &&
        h(
          "span",
          { class: "has-work", "data-testid": "has-work" },
          icon("flag"),
          t("board.has_work"),
        ),
    );
  return h(
    "div",
    {
      class: classes("screen who", pupils.length > MOST_UPRIGHT_TILES && "whole-class"),
      "data-key": "who",
    },
    view.pupils.length === 0 && whatYamsIs(),
    h("h1", { "data-say": pupils.length > 0 && t("board.who_aloud") }, t("board.who")),
    view.setUp !== "home" &&
      pupils.length === 0 &&
      h("p", { class: "paper ask-card" }, t("board.use_card")),
    byClass &&
      choice(
        "class",
        t("board.class"),
        classNames.map((name) => ({ id: name, label: name || "…" })),
        shownClass,
        (name) => app.remember({ shownClass: name }),
      ),
    h(
      "div",
      { class: classes("tiles", pupils.length > MOST_LARGE_TILES && "many") },
      pupils.map(({ id, name, picture: animal }) =>
        tile(
          `pupil-${id}`,
          () => enter({ id, name, picture: animal }),
          picture(animal),
          name,
          view.withWork?.includes(id),
        ),
      ),
      view.setUp === "home" &&
        tile(
          "add-player",
          () => app.openDialog(newPlayerDialog),
          h("span", { class: "picture" }, icon("plus")),
          t("board.new_player"),
        ),
    ),
    h(
      "div",
      { class: "foot" },
      languageChoice(view.language, (language) => app.send("language", { language })),
      view.isPocket ? familyButton(app, "family") : teacherButton(view),
    ),
  );
}
