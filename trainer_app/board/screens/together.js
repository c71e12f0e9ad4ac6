// Setting up a game with friends, guests, a robot or real dice.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button, choice, dialog, iconButton, nameTag } from "../parts/controls.js";
import { askForCode } from "./code.js";

/** A child has one game open at a time. */
function pausedDialog(app) {
  const stop = async () => {
    if (await app.send("stop", { game: app.view.open.game })) app.openDialog(togetherDialog);
  };
  return dialog(
    app,
    "paused",
    t("board.paused.title"),
    h("p", null, t("board.paused.together")),
    button("play", t("board.go_on"), { class: "button primary", onclick: () => app.send("start") }),
    button("close", t("board.give_up"), { "data-testid": "give-up-sure", onclick: stop }),
  );
}

export function openTogether(app) {
  app.openDialog(app.view.open.game ? pausedDialog : togetherDialog);
}

function togetherDialog(app) {
  const { view, local } = app;
  const table = { friends: [], guests: 0, robot: "", realDice: false, ...local.table };
  const change = (changes) => app.remember({ table: { ...table, ...changes } });
  const players = 1 + table.friends.length + table.guests + Boolean(table.robot);
  const isFull = players === view.limits.players;
  const invite = (pupil) => {
    const seat = () => change({ friends: [...table.friends, pupil.id] });
    if (view.setUp === "home") return seat();
    const tryCode = async (code) => {
      if (!(await app.send("invite", { pupil: pupil.id, code }))) return;
      seat();
      app.openDialog(togetherDialog);
    };
    askForCode(app, pupil, tryCode, togetherDialog);
  };
  const friend = (pupil) => {
    const isIn = table.friends.includes(pupil.id);
    const others = table.friends.filter((id) => id !== pupil.id);
    return h(
      "button",
      {
        type: "button",
        class: "option",
        "data-testid": `friend-${pupil.id}`,
        "aria-pressed": String(isIn),
        disabled: isFull && !isIn,
        onclick: () => (isIn ? change({ friends: others }) : invite(pupil)),
      },
      nameTag(pupil),
    );
  };
  const guests = (iconName, label, step, disabled) =>
    iconButton(iconName, label, {
      "data-testid": `guests-${iconName}`,
      disabled,
      onclick: () => change({ guests: table.guests + step }),
    });
  const robots = [
    { id: "", label: t("board.no") },
    ...view.robots.map((id) => ({ id, label: t(`board.strength.${id}`) })),
  ];
  const dice = [
    { id: false, label: t("board.screen_dice") },
    { id: true, label: t("board.real_dice") },
  ];
  return dialog(
    app,
    "together",
    t("board.with_whom"),
    view.friends.length > 0 && h("div", { class: "friends" }, view.friends.map(friend)),
    h(
      "fieldset",
      { class: "choice stepper" },
      h("legend", null, t("board.guests")),
      h(
        "div",
        null,
        guests("minus", t("board.less"), -1, !table.guests),
        h("output", null, String(table.guests)),
        guests("plus", t("board.more"), 1, isFull),
      ),
    ),
    choice(
      "robot",
      t("board.robot_choice"),
      robots,
      table.robot,
      (robot) => (!isFull || table.robot) && change({ robot }),
    ),
    view.mayUseRealDice &&
      choice("real", t("board.dice"), dice, table.realDice, (realDice) => change({ realDice })),
    button("play", t("board.start_with", { count: players }), {
      class: "button primary",
      "data-testid": "start-together",
      onclick: () =>
        app.send("start", { ...table, realDice: table.realDice && view.mayUseRealDice }),
    }),
  );
}
