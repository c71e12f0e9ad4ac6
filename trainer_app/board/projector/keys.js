// A clicker has two buttons, which send Page Up and Page Down or the left and right arrows.

import { digitOf } from "../input/keyboard.js";

function actionFor(projector, event) {
  const { isDeciding, limits } = projector.view;
  const digit = digitOf(event);
  if (digit >= 1 && digit <= limits.dice) return () => projector.toggleDie(digit - 1);
  switch (event.key) {
    case "Enter":
    case " ":
      // What the Tab key has reached answers by itself.
      return !projector.root.activeElement?.closest("nav, .end") && (() => projector.next());
    case "PageDown":
    case "ArrowRight":
      return () => projector.next();
    case "PageUp":
    case "ArrowLeft":
      return () => projector.back();
    case "ArrowDown":
      return () => (isDeciding ? projector.moveFrame(1) : projector.next());
    case "ArrowUp":
      return () => (isDeciding ? projector.moveFrame(-1) : projector.back());
    case "Backspace":
      return () => projector.takeBack();
    case "r":
    case "R":
      return () => projector.roll();
  }
}

export function onKey(projector, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !projector.view) return;
  const action = actionFor(projector, event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
}
