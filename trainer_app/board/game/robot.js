// The robot moves at a pace that a child can follow, and never out of sight.

import { afterPause } from "../access/motion.js";
import { tumble } from "../parts/dice.js";

let timer = null;

/** Call with each new view. */
export function awaitRobot(app) {
  const { view, play } = app;
  clearTimeout(timer);
  if (!view.robotPlays) return;
  timer = afterPause("robotThinks", () => {
    awaitRobot(app);
    if (app.dialog || app.notice || document.hidden) return;
    play.move({ do: "robot" }, (next) => {
      app.show(next);
      if (next.robotPlays && next.move > view.move) tumble(app.root, play.kept);
    });
  });
}
