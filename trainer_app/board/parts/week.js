// The child's week: a mark for each day of the goal, which fills like a glass and ends with a tick.

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

export function weekLine({ week }) {
  if (!week) return null;
  const mark = (full) =>
    h("i", { "data-full": full, style: `--full: ${full}%` }, full === 100 && icon("check"));
  return h(
    "div",
    {
      class: "week",
      role: "img",
      "aria-label": week.label,
      title: week.label,
      "data-again": week.label,
      "data-testid": "week",
      "data-days": week.days,
      "data-done": String(week.isDone),
    },
    week.marks.length <= 4 && h("span", null, week.title),
    week.marks.map(mark),
  );
}
