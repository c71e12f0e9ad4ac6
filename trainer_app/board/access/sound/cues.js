// Which sound goes with a change on screen. Only what is drawn is heard, so a timed check,
// which shows neither right nor wrong, has its keys and its end alone.

/** What matters to the ear in the screen as it stands. */
export function momentOf({ view, play }) {
  const { entry } = play;
  return {
    view,
    held: play.held,
    kept: play.kept.size,
    typed: JSON.stringify([entry?.text, entry?.carries, play.tapped.faces]),
  };
}

function afterMove(before, view) {
  if (view.end) return before.end ? null : { name: "end" };
  if (view.question?.tries > before.question?.tries) return { name: "wrong" };
  if (view.rollsLeft < before.rollsLeft && view.dice.length > 0) {
    return view.realDice
      ? { name: "key" }
      : { name: "dice", count: view.dice.length - view.kept.length };
  }
  return null;
}

/** `{name, count}`, or null. A game that is opened or reloaded starts in silence. */
export function cueBetween(before, now) {
  const { view, held } = now;
  if (!view.game || view.game !== before?.view.game) return null;
  if (held) return before.held ? null : { name: held.cheer ?? (held.star ? "star" : "right") };
  if (view.move !== before.view.move) return afterMove(before.view, view);
  if (now.kept !== before.kept) return { name: now.kept > before.kept ? "keep" : "release" };
  return now.typed === before.typed ? null : { name: "key" };
}
