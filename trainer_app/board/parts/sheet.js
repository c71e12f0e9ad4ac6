// The paper score sheet. It shows what is written, and never what a box would score.

import { classes, h, range, svg } from "../core/dom.js";
import { t } from "../core/words.js";
import { face } from "./dice.js";

/** A sketch of the figure, for a child who cannot read its name yet. */
function sketch({ figure, size }) {
  const square = (x, y, kind) => svg("rect", { x, y, width: 8, height: 8, rx: 2, class: kind });
  const bar = (step) =>
    svg("rect", { x: step * 10, y: 14 - step * 3, width: 8, height: 4 + step * 3, rx: 2 });
  const row = (kindAt) => range(5).map((place) => square(place * 10, 5, kindAt(place)));
  const arrow = (d) => svg("path", { d, class: "other" });
  const shapes = {
    alike: () => row((place) => place >= size && "any"),
    full_house: () => row((place) => place >= 3 && "other"),
    run: () => range(size).map(bar),
    exactly: () => range(size).map(bar),
    any: () => row(() => "any"),
    high: () => arrow("M14 17L24 1l10 16z"),
    low: () => arrow("M14 1l10 16L34 1z"),
  };
  return svg(
    "svg",
    { class: "sketch", viewBox: "-1 0 50 18", "aria-hidden": "true" },
    shapes[figure](),
  );
}

export function boxPicture(box) {
  return box.face ? face(box.face) : sketch(box);
}

function boxClasses(points) {
  return classes("box", points !== undefined && "written", points === 0 && "crossed");
}

function boxContent(box, points) {
  return [
    boxPicture(box),
    h("span", { class: "box-name" }, box.name),
    " ",
    h("span", { class: "points" }, points !== undefined && h("span", null, String(points))),
  ];
}

function boxButton({ view, play }, box, points, style) {
  const isChosen = (view.chosen ?? view.coach?.box) === box.id;
  return h(
    "button",
    {
      type: "button",
      class: classes(boxClasses(points), isChosen && "chosen"),
      style,
      "data-testid": `box-${box.id}`,
      "data-points": points,
      "aria-label": t(points === undefined ? "board.reader.empty" : "board.reader.written", {
        box: box.name,
        count: points,
      }),
      "aria-current": isChosen && "true",
      disabled: points !== undefined || !view.mayChoose || play.isWaiting,
      onclick: () => view.chosen !== box.id && play.move({ do: "choose", box: box.id }),
    },
    boxContent(box, points),
  );
}

function sumRow(name, label, value) {
  return h(
    "div",
    { class: `sum sum-${name}`, "data-testid": `sum-${name}` },
    h("span", null, label),
    h("span", { class: "value" }, value === null ? "…" : String(value)),
  );
}

const columnsOf = ({ boxes }) => [
  boxes.filter((box) => box.face),
  boxes.filter((box) => !box.face),
];

/** Both columns share the rows of one grid, so that they line up. The sums come under them. */
function filledSheet(rules, shown, drawBox, attributes) {
  const [upper, lower] = columnsOf(rules);
  const columns = [upper, lower].filter((boxes) => boxes.length > 0);
  const isUneven = upper.length > 0 && lower.length > upper.length;
  return h(
    "section",
    {
      ...attributes,
      class: classes(
        "sheet",
        isUneven && "uneven",
        columns.length === 1 && "single",
        attributes.class,
      ),
      style: `--rows: ${Math.max(upper.length, lower.length)}; --upper-rows: ${upper.length}`,
    },
    columns.map((boxes, column) =>
      boxes.map((box, row) =>
        drawBox(box, shown.written[box.id], `grid-area: ${row + 1} / ${column + 1}`),
      ),
    ),
    h(
      "div",
      { class: "sums" },
      upper.length > 0 && sumRow("upper", t("board.subtotal"), shown.upper),
      lower.length > 1 && sumRow("lower", t("board.subtotal"), shown.lower),
      upper.length > 0 && rules.bonus && sumRow("bonus", t("board.bonus"), shown.bonus),
      sumRow("total", t("board.total"), shown.total),
    ),
  );
}

/** The sheet in play, whose boxes can be chosen. */
export function sheet(app, shown) {
  const { mayChoose, mayRoll, rules } = app.view;
  return filledSheet(rules, shown, (...box) => boxButton(app, ...box), {
    class: classes("paper", mayChoose && "open"),
    "aria-label": t("board.sheet"),
    tabindex: -1,
    // The sheet takes the focus, since one Enter too many would choose its first box.
    "data-first": mayChoose && !mayRoll,
  });
}

export function sheetToRead(rules, shown, seat) {
  const row = (box, points, style) =>
    h("div", { class: boxClasses(points), style }, boxContent(box, points));
  return filledSheet(rules, shown, row, { "data-key": `sheet-${seat}` });
}
