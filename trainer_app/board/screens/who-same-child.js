// In place of the list of names, while two players on a family's device may be one child.

import { h } from "../core/dom.js";
import { button, picture } from "../parts/controls.js";

export function sameChildScreen(app, { players, question, note, yes, no }) {
  const answer = (isSame, testId) => ({
    "data-testid": testId,
    onclick: () => app.send("same-child", { players: players.map(({ id }) => id), isSame }),
  });
  const player = ({ name, picture: animal, lines }) =>
    h(
      "div",
      null,
      picture(animal),
      h("bdi", null, name),
      lines.map((line) => h("small", null, line)),
    );
  return h(
    "div",
    { class: "screen", "data-key": `same-child ${players.map(({ id }) => id)}` },
    h(
      "div",
      { class: "paper same-child" },
      h("h1", null, question),
      h("div", { class: "two" }, players.map(player)),
      h("p", { "data-say": note }, note),
      h(
        "div",
        { class: "two" },
        button("check", yes, answer(true, "same-child")),
        button("people", no, answer(false, "two-children")),
      ),
    ),
  );
}
