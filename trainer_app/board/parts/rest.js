// After a long sitting, an ending says that this is a good place to stop.

import { h } from "../dom.js";

export function restWord({ view }) {
  return view.rest && h("p", { class: "rest", "data-testid": "rest" }, view.rest);
}
