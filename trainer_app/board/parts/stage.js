// What a stage of the journey shows in play and at its end: the goal, the rival and the crowns.

import { classes, h, range, svg } from "../core/dom.js";
import { addressOf } from "../hosts/host.js";
import { picture } from "./controls.js";
import { smallDice } from "./dice.js";
import { icon } from "./icons.js";

const MOST_CROWNS = 3;

export function crown(isWon = true) {
  return svg(
    "svg",
    { class: classes("crown", isWon && "won"), viewBox: "0 0 24 20", "aria-hidden": "true" },
    svg("path", { d: "M4 18 1.5 5 8 10l4-8 4 8 6.5-5L20 18z" }),
  );
}

export function crowns(won, attributes) {
  const row = range(MOST_CROWNS).map((place) => crown(place < won));
  return h("span", { class: "crowns", ...attributes }, row);
}

export function scenery(land) {
  return h("img", { class: "scenery", src: addressOf(`pictures/lands/${land}.svg`), alt: "" });
}

export function rivalSays({ rival, says }) {
  const line = { "data-testid": "says", "data-say": true, "data-finish": true };
  return h("div", { class: "says" }, rival && picture(`rivals/${rival}`), h("p", line, says));
}

/** Above the dice. A rival speaks from the empty tray, so that nothing moves. */
export function goalStrip({ view }) {
  const { stage } = view;
  if (!stage) return null;
  const said = {
    [view.move === 0 ? "data-say" : "data-again"]: `${stage.goal} ${stage.needs ?? ""}`,
  };
  return h(
    "div",
    { class: classes("goal-strip", stage.says && "speaking") },
    h(
      "p",
      { class: "goal", "data-testid": "goal", ...said },
      icon("flag"),
      stage.goal,
      stage.example && smallDice(stage.example),
    ),
    stage.says && rivalSays(stage),
  );
}
