// Asking the coach, whose table may still be in the making.

import { speak } from "./voice.js";

const RETRY_MS = 500;

/** Ask until there is an answer, then call `then`. */
export function askCoach(app, fields = {}, then = () => {}) {
  const { game, move } = app.view;
  app.send("coach", { game, ...fields }, (view) => {
    app.show(view);
    if (view.coach?.speech && view.readAloud) speak(view.coach.speech, view.language, () => {});
    if (view.coach) return then();
    const isStillWanted = () => app.view.game === game && app.view.move === move;
    setTimeout(() => isStillWanted() && askCoach(app, fields, then), RETRY_MS);
  });
}
