// The folds of the parents' page that hold the settings of the child on screen.

import { canSpeak } from "../access/voice.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button, choice, iconButton } from "../parts/controls.js";
import { languageChoice, levelChoice } from "../screens/new-player.js";

const TARGET_STEP = 5;

export function fold(name, title, ...content) {
  return h(
    "details",
    { class: "shelf fold", "data-key": name },
    h("summary", { "data-testid": `fold-${name}` }, title),
    h("div", { class: "folded" }, content),
  );
}

function change(app, fields) {
  app.send("options", fields, ({ news, ...view }) => {
    app.local.news = news;
    app.show(view);
  });
}

function targetChoice(app, { target, targetIsAutomatic, highestTarget }) {
  const step = (iconName, label, by) =>
    iconButton(iconName, label, {
      "data-testid": `target-${iconName}`,
      disabled: target + by < 1 || target + by > highestTarget,
      onclick: () => change(app, { target: target + by }),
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
        onclick: () => change(app, { target: null }),
      }),
    ),
  );
}

function gameChoices(app, settings) {
  const { level: levels, rules: ruleSets } = settings.choices;
  const ruleSet = ({ id, name, rounds }) => ({
    id,
    label: [name, h("small", null, t("board.rounds", { count: rounds }))],
  });
  return [
    levels && levelChoice(levels, settings.level, (level) => change(app, { level })),
    ruleSets
      ? choice("rules", t("board.game"), ruleSets.map(ruleSet), settings.rules, (rules) =>
          change(app, { rules }),
        )
      : h("p", { "data-testid": "teachers-game" }, settings.teachersGame),
    targetChoice(app, settings),
    app.view.open.game && h("p", { "data-testid": "next-game" }, t("board.paused.options")),
  ];
}

function voiceChoices(app) {
  const { language, readAloud } = app.view;
  const when = [
    { id: true, label: t("board.always") },
    { id: false, label: t("board.on_request") },
  ];
  return [
    languageChoice(language, (chosen) => change(app, { language: chosen })),
    canSpeak(language) &&
      choice("voice", t("board.read_aloud"), when, readAloud, (chosen) =>
        change(app, { readAloud: chosen }),
      ),
    button("speaker", t("board.voice.title"), {
      "data-testid": "voices",
      onclick: () => app.openLazyDialog("voices"),
    }),
  ];
}

function comfortChoices(app, comforts) {
  return comforts.map(({ id, label }) => {
    const isOn = app.view.comfort.includes(id);
    return button(isOn && "check", label, {
      class: "option switch",
      "data-testid": `comfort-${id}`,
      "aria-pressed": String(isOn),
      onclick: () => change(app, { comfort: { [id]: !isOn } }),
    });
  });
}

function checkChoices(app, { choices, checks, checkTime }) {
  return [
    choices.checkTime &&
      choice("check-time", t("board.check.time"), choices.checkTime, checkTime, (chosen) =>
        change(app, { checkTime: chosen }),
      ),
    choice("check", t("board.check.start_one"), checks, null, (topic) =>
      app.send("practise", { topic }),
    ),
  ];
}

export function childSettings(app, settings) {
  const { choices, checks, comfortTitle } = settings;
  return [
    fold("game", t("board.player.game"), gameChoices(app, settings)),
    fold("voice", t("board.player.voice"), voiceChoices(app)),
    choices.comfort && fold("comfort", comfortTitle, comfortChoices(app, choices.comfort)),
    checks.length > 0 && fold("checks", t("board.player.checks"), checkChoices(app, settings)),
  ];
}
