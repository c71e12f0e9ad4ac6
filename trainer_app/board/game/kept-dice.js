// The server hears of kept dice only at the next roll. Until then the tab remembers them.

const KEY = "yams-kept";

export function rememberKept({ game, move }, kept) {
  sessionStorage.setItem(KEY, JSON.stringify({ game, move, kept: [...kept] }));
}

/** The places that were kept when this move was last on screen, or else those of the last roll. */
export function recallKept(view) {
  const last = JSON.parse(sessionStorage.getItem(KEY));
  return new Set(last?.game === view.game && last.move === view.move ? last.kept : view.kept);
}
