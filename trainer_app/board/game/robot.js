// The robot moves at a pace that a child can follow, and never out of sight.

import { tumble } from "../parts/dice.js";

const PAUSE_MS = 1700;
let timer = null;

/** Call with each new view. */
export function awaitRobot(app) {
  const { view, play } = app;
  clearTimeout(timer);
  if (!view.robotPlays) return;
  timer = setTimeout(() => {
    awaitRobot(app);
    if (app.dialog || app.notice || document.hidden) return;
    play.move({ do: "robot" }, (next) => {
      app.show(next);
      if (next.robotPlays && next.move > view.move) tumble(app.root, play.kept);
    });
  }, PAUSE_MS);
}
