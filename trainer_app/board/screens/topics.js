// The choice of what to practise.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button, dialog } from "../parts/controls.js";

export function topicDialog(app) {
  const [mixed, ...topics] = app.view.topics;
  const start = (id) => ({
    "data-testid": `topic-${id}`,
    onclick: () => app.send("practise", { topic: id }),
  });
  // A child who cannot read a topic's name can read its example.
  const choice = ({ id, name, example }) =>
    h(
      "button",
      { type: "button", class: "button topic", ...start(id) },
      name,
      h("b", null, example),
    );
  const on = (shelf) => topics.filter((topic) => topic.shelf === shelf);
  const shelf = (name) =>
    h(
      "details",
      { class: "shelf", "data-key": name },
      h("summary", { "data-testid": "shelf" }, name, " ", h("b", null, on(name).at(-1).example)),
      on(name).map(choice),
    );
  return dialog(
    app,
    "topics",
    t("board.practice"),
    button("play", mixed.name, { class: "button primary big", ...start(mixed.id) }),
    on(null).map(choice),
    [...new Set(topics.map((topic) => topic.shelf))].filter(Boolean).map(shelf),
  );
}
