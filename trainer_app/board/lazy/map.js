// The journey's map: one land at a time, and the card of the stage where the child's animal stands.

import { classes, h, range, svg } from "../core/dom.js";
import { t } from "../core/words.js";
import { button, iconButton, picture } from "../parts/controls.js";
import { face } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { muteButton } from "../parts/mute-button.js";
import { crown, crowns, scenery } from "../parts/stage.js";
import { backHomeBar } from "./back-home-bar.js";

/** Where a land's road comes in, meets its six stages and leaves, in hundredths of the picture. */
// prettier-ignore
const ROADS = {
  wide: [[-6, 62], [11, 74], [27, 50], [42, 76], [58, 50], [73, 74], [89, 50], [106, 60]],
  tall: [[-12, 72], [18, 80], [50, 84], [81, 75], [77, 46], [48, 52], [19, 44], [-12, 50]],
};

/** A smooth curve through the points, dotted as far as the child has come. */
function road(name, reached) {
  const points = ROADS[name];
  const handle = (at, way) => {
    const [before, after] = [points[at - 1] ?? points[at], points[at + 1] ?? points[at]];
    return points[at].map((value, axis) => value + (way * (after[axis] - before[axis])) / 4);
  };
  const bend = (at) => `C${handle(at, 1)} ${handle(at + 1, -1)} ${points[at + 1]}`;
  const upTo = (bends) => `M${points[0]}${range(bends).map(bend).join("")}`;
  return svg(
    "svg",
    {
      class: `road ${name}`,
      viewBox: "0 0 100 100",
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    },
    svg("path", { class: "verge", d: upTo(points.length - 1) }),
    svg("path", { class: "track", d: upTo(points.length - 1) }),
    svg("path", { class: "walked", d: upTo(reached) }),
  );
}

function standingAt(place) {
  const [wide, tall] = [ROADS.wide[place + 1], ROADS.tall[place + 1]];
  return `--wide-x: ${wide[0]}%; --wide-y: ${wide[1]}%; --tall-x: ${tall[0]}%; --tall-y: ${tall[1]}%`;
}

function play(app) {
  app.send("stage", { stage: app.view.chosen.id });
}

function stop(app, stage, style) {
  const isChosen = stage.id === app.view.chosen.id;
  return h(
    "button",
    {
      type: "button",
      class: classes("stop", stage.crowns && "passed", isChosen && "chosen"),
      style,
      "data-testid": `stage-${stage.id}`,
      "aria-label": stage.label,
      "aria-current": isChosen && "step",
      disabled: !stage.isOpen && !isChosen,
      onclick: () => (isChosen ? play(app) : app.send("journey", { stage: stage.id })),
    },
    stage.rival ? picture(`rivals/${stage.rival}`) : String(stage.number),
    stage.crowns > 0 && crowns(stage.crowns),
    !stage.isOpen && !isChosen && h("span", { class: "shut" }, icon("lock")),
  );
}

function landscape(app, at) {
  const { lands, chosen, labels, pupil } = app.view;
  const { id, name, stages } = lands[at];
  const here = stages.findIndex((stage) => stage.id === chosen.id);
  const reached = stages.filter(({ isOpen }) => isOpen).length + Number(stages.at(-1).crowns > 0);
  const turn = (side, to) =>
    iconButton("back", labels[side], {
      class: `round ${side}`,
      "data-key": side,
      "data-testid": `land-${side}`,
      disabled: !lands[to],
      onclick: () => app.remember({ land: to }),
    });
  return h(
    "section",
    { class: "land", "data-land": id },
    h(
      "div",
      { class: "land-name" },
      turn("before", at - 1),
      h("h1", null, name),
      turn("after", at + 1),
    ),
    h(
      "div",
      { class: "ground", "data-key": id },
      scenery(id),
      road("wide", reached),
      road("tall", reached),
      stages.map((stage, place) => stop(app, stage, standingAt(place))),
      here >= 0 &&
        h(
          "div",
          { class: "walker", "data-testid": "walker", style: standingAt(here) },
          picture(pupil.picture),
        ),
    ),
  );
}

function stageCard(app) {
  const { chosen, labels } = app.view;
  const faces = { class: "small-dice", role: "img", "aria-label": chosen.facesLabel };
  return h(
    "section",
    { class: "paper stage-card" },
    h(
      "div",
      null,
      h("h2", { "data-say": true }, chosen.name),
      h("p", { "data-testid": "goal", "data-say": true }, icon("flag"), chosen.goal),
      h(
        "span",
        faces,
        chosen.faces.map((value) => face(value)),
      ),
      chosen.note && h("small", { "data-testid": "note", "data-say": true }, chosen.note),
    ),
    button("play", t(chosen.isPaused ? "board.resume" : "board.play"), {
      class: "button primary big",
      "data-testid": "play-stage",
      "data-first": true,
      "data-say": labels.play,
      onclick: () => play(app),
    }),
  );
}

export default function mapScreen(app) {
  const { lands, chosen, labels, pupil, crowns: won } = app.view;
  const at = app.local.land ?? lands.findIndex(({ id }) => id === chosen.land);
  return h(
    "div",
    { class: "screen map", "data-testid": "map" },
    backHomeBar(
      app,
      h("bdi", { "data-testid": "player" }, pupil.name),
      h("div", { class: "counter", role: "img", "aria-label": labels.crowns }, crown(), `${won}`),
      muteButton(app),
    ),
    landscape(app, at),
    stageCard(app),
  );
}
