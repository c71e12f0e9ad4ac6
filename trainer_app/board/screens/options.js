// What can be changed before a game.

import { canSpeak } from "../access/voice.js";
import { h } from "../core/dom.js";
import { languages, t } from "../core/words.js";
import { button, choice, dialog, iconButton } from "../parts/controls.js";
import { voiceChoice } from "../parts/listen.js";

const TARGET_STEP = 5;

export function languageChoice(chosen, onChoose) {
  const options = languages().map(({ id, name }) => ({ id, label: h("span", { lang: id }, name) }));
  return choice("language", t("board.language_choice"), options, chosen, onChoose);
}

export function levelChoice(levels, chosen, onChoose) {
  const label = ({ name, age }) => [name, h("small", null, t("board.age", { age }))];
  const options = levels.map((level) => ({ id: level.id, label: label(level) }));
  return choice("level", t("board.level"), options, chosen, onChoose);
}

function targetChoice(app) {
  const { target, targetIsAutomatic, highestTarget } = app.view;
  const step = (iconName, label, change) =>
    iconButton(iconName, label, {
      "data-testid": `target-${iconName}`,
      disabled: target + change < 1 || target + change > highestTarget,
      onclick: () => app.send("options", { target: target + change }),
    });
  return h(
    "fieldset",
    { class: "choice stepper" },
    h("legend", null, t("board.target")),
    h(
      "div",
      null,
      step("minus", t("board.less"), -TARGET_STEP),
      h("output", { "data-testid": "target" }, String(target)),
      step("plus", t("board.more"), TARGET_STEP),
      button(null, t("board.automatic"), {
        class: "option",
        "aria-pressed": String(targetIsAutomatic),
        onclick: () => app.send("options", { target: null }),
      }),
    ),
  );
}

function comfortChoice(app) {
  const { comfort, comforts } = app.view;
  const toggle = ({ id, label }) => {
    const isOn = comfort.includes(id);
    return button(isOn && "check", label, {
      class: "option",
      "data-testid": `comfort-${id}`,
      "aria-pressed": String(isOn),
      onclick: () => app.send("options", { comfort: { [id]: !isOn } }),
    });
  };
  const named = { role: "group", "aria-label": comforts.title };
  return h(
    "div",
    { class: "choice choice-comfort", ...named },
    h("div", null, comforts.options.map(toggle)),
  );
}

/** What few families need stays shut, so that the dialog fits a phone. */
function fold(name, title, content) {
  return h(
    "details",
    { class: "shelf fold", "data-key": name },
    h("summary", { "data-testid": `fold-${name}` }, title),
    content,
  );
}

function checkChoices(app) {
  const { checks, checkTimes, checkTime } = app.view;
  return [
    !app.view.sync &&
      choice("check-time", t("board.check.time"), checkTimes, checkTime, (chosen) =>
        app.send("options", { checkTime: chosen }),
      ),
    choice("check", t("board.check.start_one"), checks, null, (topic) =>
      app.send("practise", { topic }),
    ),
  ];
}

function doneButton(app) {
  return button("check", t("board.done"), {
    class: "button primary",
    "data-testid": "continue",
    onclick: () => app.openDialog(null),
  });
}

/** For a parent. The child's own screens never show the level. */
export function parentsDialog(app) {
  const { view } = app;
  return dialog(
    app,
    "parents",
    t("board.player.title", view.pupil),
    view.setUp === "home" &&
      !view.sync &&
      levelChoice(view.levels, view.level, (level) => app.send("options", { level })),
    languageChoice(view.language, (language) => app.send("options", { language })),
    voiceChoice(app),
    view.setUp === "home" && [
      fold("comfort", view.comforts.title, comfortChoice(app)),
      fold("checks", t("board.player.checks"), checkChoices(app)),
    ],
    doneButton(app),
  );
}

export function optionsDialog(app) {
  const { view } = app;
  const ruleSets = view.ruleSets.map(({ id, name, rounds }) => ({
    id,
    label: [name, h("small", null, t("board.rounds", { count: rounds }))],
  }));
  return dialog(
    app,
    "options",
    t("board.options"),
    view.open.game && h("p", { "data-testid": "next-game" }, t("board.paused.options")),
    !view.sync &&
      choice("rules", t("board.game"), ruleSets, view.rules, (rules) =>
        app.send("options", { rules }),
      ),
    targetChoice(app),
    canSpeak(view.language) &&
      choice(
        "voice",
        t("board.read_aloud"),
        [
          { id: true, label: t("board.always") },
          { id: false, label: t("board.on_request") },
        ],
        view.readAloud,
        (readAloud) => app.send("options", { readAloud }),
      ),
    doneButton(app),
    button(null, t("board.for_parents"), {
      class: "button quiet",
      "data-testid": "player-settings",
      onclick: () => app.openDialog(parentsDialog),
    }),
  );
}
