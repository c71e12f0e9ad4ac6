// The end of a game: the total against the target, and the way to play again.

import { h } from "../dom.js";
import { confetti } from "../parts/cheer.js";
import { button, picture } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { t } from "../words.js";

export function endCard(app) {
  const { end, target, stars, pupil } = app.view;
  const fact = (iconName, text) => h("li", null, icon(iconName), text);
  return h(
    "section",
    { class: "card paper end", "data-testid": "game-over", "data-total": end.total },
    (end.won || end.isRecord) && confetti(),
    picture(pupil.picture),
    h("h2", null, t(end.won ? "board.won" : "board.well_played")),
    h("p", { class: "final" }, h("b", null, String(end.total)), " ", t("board.points")),
    h(
      "ul",
      null,
      fact("flag", t(end.won ? "board.target_beaten" : "board.target_is", { target })),
      fact("star", t("board.stars", { count: stars })),
      fact("trophy", t(end.isRecord ? "board.new_best" : "board.best", { best: end.best })),
    ),
    button("again", t("board.play_again"), {
      class: "button primary big",
      "data-testid": "new-game",
      "data-first": true,
      onclick: () => app.send("start"),
    }),
  );
}
