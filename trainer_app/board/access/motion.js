// Whether things may move, and how long the board pauses for a child.
// Style sheets obey a wish for no motion by themselves; a script that animates asks here.

const PAUSES_MS = {
  afterARoll: 400,
  doubleTap: 500,
  coachThinks: 500,
  rightAnswer: 900,
  robotThinks: 1700,
  cheer: 1900,
};

/** Run `then` after the named pause. A test shortens them all with `yamsLongestPauseMs`. */
export function afterPause(name, then) {
  return setTimeout(then, Math.min(PAUSES_MS[name], window.yamsLongestPauseMs ?? Infinity));
}

/** The device asks for no motion, or an adult has for this child. */
export function isStill(root) {
  const isAsked = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return isAsked || Boolean(root.querySelector(".no_motion"));
}
