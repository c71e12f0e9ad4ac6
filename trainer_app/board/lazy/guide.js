// A child's first turn: a hand points at the next control, and takes no tap itself.

import { h, svg } from "../core/dom.js";

const HAND_PX = 76;
const named = (testId) => `[data-testid="${testId}"]`;
let isFollowing = false;

/** What to point at, and what to say if the usual instruction will not do. */
function step({ view, play }) {
  const { keep, box, says } = view.guide;
  if (view.confirmsZero) return [named("back")];
  // The keypad as a whole: a key would give the answer away.
  if (view.question && play.entry.text === "") return [".keypad", says.type];
  if (view.question) return [named("key-ok"), says.confirm];
  if (view.dice.length === 0) return [named("roll")];
  if (view.coach?.box) return [named(`box-${view.coach.box}`)];
  if (view.rollsLeft < view.limits.rolls - 1 || play.keepsAll)
    return box ? [named(`box-${box}`), says.choose] : [".sheet"];
  const next = keep.find((place) => !play.kept.has(place));
  const hasOwnIdea = view.coach || [...play.kept].some((place) => !keep.includes(place));
  if (next === undefined || hasOwnIdea) return [named("roll"), says.rollAgain];
  return [`[data-key="die-${next}"]`, play.kept.size ? says.keepMore : says.keep];
}

/** At each frame, as dice rise, sheets scroll and tablets turn. */
function follow(root) {
  const guide = root.querySelector(".guide");
  isFollowing = Boolean(guide);
  if (!guide) return;
  const target = root.querySelector(`main ${guide.dataset.target}`);
  if (target && guide.shown !== target) target.scrollIntoView({ block: "nearest" });
  guide.shown = target;
  const { left, top, width, height } = target?.getBoundingClientRect() ?? { width: 0 };
  // Under a die it would hide the instruction.
  const isFromAbove =
    top + height > innerHeight - HAND_PX || Boolean(target?.matches(".keypad, .die"));
  guide.classList.toggle("from-above", isFromAbove);
  // These units keep it on a screen that has just turned, until the next frame.
  Object.assign(guide.style, {
    display: width ? "block" : "none",
    left: `${(100 * left) / innerWidth}%`,
    width: `${(100 * width) / innerWidth}%`,
    top: `min(${top}px, 100% - ${height + (isFromAbove ? 0 : HAND_PX)}px)`,
    height: `${height}px`,
  });
  requestAnimationFrame(() => follow(root));
}

function hand() {
  return svg(
    "svg",
    { viewBox: "0 0 60 76", "aria-hidden": "true" },
    svg("path", {
      d: "M17 42V9a6 6 0 0 1 12 0v17c2-4 9-3 9 2 3-4 9-2 9 3 4-3 9 0 9 5v13c0 8-5 11-5 16H23C19 58 9 52 4 43c-3-7 6-10 13-1zM29 26v9m9-7v8m9-5v7",
    }),
    svg("rect", { class: "cuff", x: 20, y: 63, width: 34, height: 10, rx: 4 }),
  );
}

/** Returns the hand to draw, and its sentence. */
export default function guide(app) {
  const [target, sentence] = step(app);
  if (!isFollowing) requestAnimationFrame(() => follow(app.root));
  isFollowing = true;
  const attributes = { class: "guide", "data-testid": "guide", "data-target": target };
  return { hand: h("div", { ...attributes, "data-say": sentence }, hand()), sentence };
}
