// Dice, with pips or a digit: those in play, and small ones in rules and pictures.

import { isStill } from "../access/motion.js";
import { classes, h, range, svg } from "../core/dom.js";
import { t } from "../core/words.js";
import { icon } from "./icons.js";

let pipsOf = {};
let hasDigits = false;

export function loadPips(pips) {
  pipsOf = pips;
}

/** Call before a draw. It holds for every die, wherever it is drawn. */
export function showDigits(isWanted) {
  hasDigits = isWanted;
}

/** A die's face. In a drawing, `place` gives its x, y, width and height. */
export function face(value, place = {}) {
  const radius = value === 1 ? 12 : value > 9 ? 8 : 9.5;
  return svg(
    "svg",
    { class: "face", viewBox: "0 0 100 100", "aria-hidden": "true", ...place },
    svg("rect", { x: 2, y: 2, width: 96, height: 96, rx: 19 }),
    hasDigits
      ? value > 0 && svg("text", { class: "digit", x: 48, y: 78 }, String(value))
      : (pipsOf[value] ?? []).map(([cx, cy]) => svg("circle", { cx, cy, r: radius })),
  );
}

export function smallDice(dice, lit = []) {
  const isDim = (place) => lit.length > 0 && !lit.includes(place);
  return h(
    "span",
    { class: "small-dice", role: "img", "aria-label": dice.join(" ") },
    dice.map((value, place) => face(value, { class: classes("face", isDim(place) && "dim") })),
  );
}

/** Says that a real die can be mended, and more plainly after a wrong answer. */
function mendNote(view, { tapped, held }) {
  const isAsking = view.question || view.confirmsZero;
  const isMending = tapped.place !== null;
  const mayMend = !held && (view.mayCorrect || tapped.faces.length > 0);
  const text = isMending
    ? isAsking && t("board.correct_face", { name: view.players[view.active].name })
    : mayMend && t("board.mend_die");
  const isUrgent = text && (isMending || view.question?.tries > 0);
  return h(
    "p",
    { class: classes("mend", isUrgent && "urgent"), "data-testid": "mend" },
    text && h("span", null, text),
  );
}

export function tray({ view, play }) {
  const lit = view.question?.lit ?? [];
  const { tapped } = play;
  const die = (value, place) => {
    const isKept = (play.mayKeep || view.robotPlays) && play.kept.has(place);
    const isAdvised = view.coach?.keep?.includes(place) || tapped.place === place;
    const mayTap = view.realDice ? view.mayCorrect || view.mayRoll : play.mayKeep;
    return h(
      "button",
      {
        type: "button",
        class: classes(
          "die",
          lit.length > 0 && (lit.includes(place) ? "lit" : "dim"),
          isAdvised && "advised",
        ),
        "data-testid": "die",
        "data-key": `die-${place}`,
        "data-face": value,
        "aria-pressed": String(isKept),
        "aria-label": t("board.die", { face: value }),
        disabled: !mayTap || play.isWaiting,
        onclick: () => play.toggleDie(place),
      },
      face(value),
      isKept && h("span", { class: "badge" }, icon("lock")),
    );
  };
  const dice = view.dice.length ? view.dice : tapped.faces;
  const slot = (place) =>
    dice[place] ? die(dice[place], place) : h("span", { class: "die blank" }, face(0));
  return h(
    "div",
    { class: "tray", role: "group", "aria-label": t("board.dice") },
    range(view.limits.dice).map(slot),
    view.realDice && mendNote(view, play),
  );
}

/** The faces to tap in, for dice that were rolled on the table. */
export function facePad({ view, play }) {
  const key = (value) =>
    h(
      "button",
      {
        type: "button",
        "data-testid": `face-${value}`,
        "data-first": true,
        "aria-label": t("board.die", { face: value }),
        disabled: play.isWaiting,
        onclick: () => play.tapFace(value),
      },
      face(value),
    );
  return h("div", { class: "face-pad" }, view.rules.faces.map(key));
}

/** Throw the dice that were not kept onto the tray. */
export function tumble(root, kept) {
  if (isStill(root)) return;
  root.querySelectorAll("button.die").forEach((die, place) => {
    if (kept.has(place)) return;
    const spin = (place % 2 ? 1 : -1) * (380 + 50 * place);
    die.firstChild.animate(
      [
        { transform: `translate(${40 - 20 * place}%, 70%) rotate(${spin}deg) scale(0.5)` },
        { transform: `translate(0, -35%) rotate(${spin / 3}deg) scale(1.15)`, offset: 0.45 },
        { transform: `translate(0, 6%) rotate(${-spin / 30}deg)`, offset: 0.8 },
        { transform: "none" },
      ],
      { duration: 430 + 35 * place, easing: "ease-out" },
    );
  });
}
