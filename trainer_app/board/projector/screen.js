// The board's own dice, sheet and question, laid out for the back of a room.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { confetti } from "../parts/cheer.js";
import { button } from "../parts/controls.js";
import { face, tray } from "../parts/dice.js";
import { questionCard } from "../parts/question.js";
import { sheet } from "../parts/sheet.js";
import { rollButton } from "../screens/game.js";

function heading({ players, sheets, active, progress, call, end }) {
  const side = ({ name }, seat) =>
    h(
      "p",
      {
        class: "side",
        "data-testid": `side-${seat}`,
        "aria-current": !end && seat === active && "true",
      },
      name,
      sheets[seat].total !== null && h("b", null, String(sheets[seat].total)),
    );
  return h(
    "header",
    null,
    players.map(side),
    call && h("p", { class: "call" }, call),
    h("p", { class: "turn" }, progress),
  );
}

function endCard({ end, players, sheets }) {
  const query = new URLSearchParams(location.search);
  query.delete("seed");
  return h(
    "section",
    { class: "card paper end", "data-testid": "end" },
    h("h2", null, end),
    players.map(({ name }, seat) =>
      h("p", null, `${name} `, h("b", null, String(sheets[seat].total))),
    ),
    h("a", { class: "button primary", href: `?${query}` }, t("board.play_again")),
    confetti(),
  );
}

/** A flash round may show more dice than a hand has. */
function flashDice(dice) {
  const die = (value) =>
    h(
      "span",
      { class: "die", role: "img", "aria-label": t("board.die", { face: value }) },
      face(value),
    );
  return h("div", { class: "tray" }, dice.map(die));
}

function stage(app) {
  const { view } = app;
  if (view.end) return endCard(view);
  if (view.question) {
    const dice = view.dice.length > 0 && (view.rules ? tray(app) : flashDice(view.dice));
    return [dice, questionCard(app)];
  }
  return [
    h("div", { class: "throw" }, tray(app), view.mayRoll && rollButton(app)),
    sheet(app, view.sheets[view.active]),
  ];
}

/* eslint-disable compat/compat -- A browser that lacks these gets no button. */
function fullScreenButton(label) {
  const onclick = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return document.fullscreenEnabled && button(null, label, { onclick });
}
/* eslint-enable compat/compat */

function remote(app) {
  const { labels, end } = app.view;
  return h(
    "nav",
    null,
    h("a", { class: "button", href: "./", "data-testid": "leave" }, labels.leave),
    fullScreenButton(labels.fullScreen),
    button("back", labels.back, { "data-testid": "back", onclick: () => app.back() }),
    button("play", labels.next, {
      class: "button primary",
      "data-testid": "continue",
      disabled: Boolean(end),
      onclick: () => app.next(),
    }),
  );
}

export function projectorScreen(app) {
  const { view } = app;
  return h(
    "main",
    {
      class: classes(view.question && "asking"),
      "data-testid": "projector",
      "data-steps": view.steps,
    },
    heading(view),
    h("div", { class: "stage" }, stage(app)),
    remote(app),
  );
}
