// The one large button. The server chooses where it leads, and names that.

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

export function playNext(app, attributes) {
  const { label, name } = app.view.next;
  return h(
    "button",
    {
      type: "button",
      class: "button primary big play-next",
      "data-testid": "play-next",
      "data-first": true,
      onclick: () => app.send("next"),
      ...attributes,
    },
    icon("play"),
    h("span", null, label, " ", h("small", null, name)),
  );
}
