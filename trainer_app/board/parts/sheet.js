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

function boxButton({ view, play }, box, points) {
  const isChosen = (view.chosen ?? view.coach?.box) === box.id;
  return h(
    "button",
    {
      type: "button",
      class: classes(boxClasses(points), isChosen && "chosen"),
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

function sections({ boxes, bonus }, shown, boxRow) {
  const rows = (isUpper) =>
    boxes
      .filter((box) => box.face > 0 === isUpper)
      .map((box) => boxRow(box, shown.written[box.id]));
  const [upper, lower] = [rows(true), rows(false)];
  return [
    upper.length > 0 &&
      h(
        "div",
        { class: "section" },
        upper,
        sumRow("upper", t("board.subtotal"), shown.upper),
        bonus && sumRow("bonus", t("board.bonus"), shown.bonus),
      ),
    lower.length > 0 &&
      h(
        "div",
        { class: classes("section", upper.length > 0 && lower.length > upper.length && "longer") },
        lower,
        lower.length > 1 && sumRow("lower", t("board.subtotal"), shown.lower),
      ),
    sumRow("total", t("board.total"), shown.total),
  ];
}

/** The sheet in play, whose boxes can be chosen. */
export function sheet(app, shown) {
  const { mayChoose, mayRoll, rules } = app.view;
  const upper = rules.boxes.filter((box) => box.face > 0).length;
  return h(
    "section",
    {
      class: classes("sheet paper", mayChoose && "open"),
      style: `--rows: ${Math.max(upper, rules.boxes.length - upper)}`,
      "aria-label": t("board.sheet"),
      tabindex: -1,
      // Not its first box, which one Enter too many would choose.
      "data-first": mayChoose && !mayRoll,
    },
    sections(rules, shown, (box, points) => boxButton(app, box, points)),
  );
}

export function sheetToRead(rules, shown, seat) {
  const row = (box, points) => h("div", { class: boxClasses(points) }, boxContent(box, points));
  return h("div", { class: "sheet", "data-key": `sheet-${seat}` }, sections(rules, shown, row));
}
