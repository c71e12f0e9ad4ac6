// Playing by keyboard. Tab, Enter and Space reach every control as well.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** By the physical key too: unshifted, a French digit row types & é " ' ( - è _ ç à. */
export function digitOf(event) {
  const match = /^(?:Digit|Numpad)(\d)$/.exec(event.code) ?? /^(\d)$/.exec(event.key);
  return match ? Number(match[1]) : null;
}

function actionFor(app, event) {
  const { view, play } = app;
  if (app.dialog) return event.key === "Escape" && (() => app.closeDialog());
  if (!view?.game) return null;
  const digit = digitOf(event);
  if (event.key === "Escape" && view.mayGoBack) return () => play.move({ do: "back" });
  if (play.takesAFace) return digit !== null && (() => play.tapFace(digit || 10));
  if (!view.question) {
    if (digit >= 1 && digit <= view.limits.dice) return () => play.toggleDie(digit - 1);
    return event.key.toLowerCase() === "r" && (() => play.roll());
  }
  if (digit !== null) {
    return () => {
      app.focus.toQuestion();
      play.type(digit);
    };
  }
  if (view.question.grid && ARROWS[event.key] && !app.root.activeElement?.matches(".reply"))
    return () => play.write((entry) => entry.step(...ARROWS[event.key]));
  if (event.key === "Backspace" || event.key === "Delete") return () => play.erase();
  const isOnButton = app.root.activeElement?.localName === "button";
  return event.key === "Enter" && !isOnButton && (() => play.submit());
}

export function onKey(app, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  app.focus.noteKeys(true);
  // Streamlit has shortcuts of its own: R reruns the page, and C offers to clear its cache.
  if (event.key?.length === 1) event.stopPropagation();
  const action = event.key && actionFor(app, event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
}
