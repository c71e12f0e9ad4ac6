// Whether things may move. Style sheets obey by themselves; a script that animates asks here.

/** The device asks for no motion, or an adult has for this child. */
export function isStill(root) {
  const isAsked = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return isAsked || Boolean(root.querySelector(".no_motion"));
}
