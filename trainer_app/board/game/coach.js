// Asking the coach, whose table may still be in the making.

import { afterPause } from "../access/motion.js";

/** Ask until there is an answer, then hand it to `then`. */
export function askCoach(app, fields = {}, then = () => {}) {
  const { game, move } = app.view;
  app.send("coach", { game, ...fields }, (view) => {
    app.show(view);
    if (view.coach?.keep) {
      // A held die catches the eye, so none may stay held against the advice.
      app.play.kept = new Set(view.coach.keep);
      app.draw();
    }
    if (view.coach) return then(view.coach);
    const isStillWanted = () => app.view.game === game && app.view.move === move;
    afterPause("coachThinks", () => isStillWanted() && askCoach(app, fields, then));
  });
}
