// Any written calculation, from the squares and rules that the view lists.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

const total = (sizes) => sizes.reduce((sum, size) => sum + size);
const tracks = (sizes) => sizes.map((size) => `minmax(0, ${size}fr)`).join(" ");
const area = ({ row, column }, rows = 1, columns = 1) =>
  `grid-area: ${row + 1} / ${column + 1} / span ${rows} / span ${columns}`;
// A click leaves the focus on the card, so that Enter still gives the answer.
const onmousedown = (event) => event.preventDefault();

function gridSize({ widths, heights }) {
  return `--across: ${total(widths)}; --down: ${total(heights)}`;
}

/** Between the working and the answer alone. */
function wayButton({ ways }, play) {
  const { isWorking } = play.entry;
  return button(isWorking ? null : "pencil", isWorking ? ways.answer : ways.working, {
    class: classes("button way-in", isWorking && "quiet"),
    "data-testid": "working",
    disabled: play.isWaiting,
    onclick: () => play.write((entry) => (isWorking ? entry.toAnswer() : entry.toWorking())),
    onmousedown,
  });
}

function writtenGrid(grid, play) {
  const { entry } = play;
  const { squares, isSolved } = grid;
  const textAt = (at) =>
    (isSolved && squares[at].role !== "answer" ? squares[at].right : entry.written[at]) ?? "";
  // A remainder beside the quotient, in the top row, is where the working ends.
  const working = squares.filter(({ role, row }) => role === "working" && row > 0);
  const firstLine = working.filter(({ row }) => row === working[0].row);
  const isUntouched = !entry.isWorking && !working.some((one) => textAt(squares.indexOf(one)));
  const start = grid.ways && !play.held && isUntouched && firstLine.at(grid.fromTheUnits ? -1 : 0);

  function square(one, at) {
    const text = textAt(at);
    const isOpen = entry.moveTo && (!isSolved || one.role === "answer");
    const isNext = !play.held && at === entry.cursor;
    const label = [one.label, text, one.isMarked && grid.markLabel].filter(Boolean).join(", ");
    const control = {
      type: "button",
      "aria-pressed": String(isNext),
      // The arrows reach every square. Tab stops only at the carries, which the cursor passes by.
      tabindex: one.role !== "carry" && -1,
      disabled: play.isWaiting,
      onclick: () => play.write(() => (one === start ? entry.toWorking() : entry.moveTo(at))),
      onmousedown,
    };
    return h(
      isOpen ? "button" : "span",
      {
        ...(isOpen ? control : { role: "img", "aria-hidden": !text && "true" }),
        class: classes(
          `square in-${one.role}`,
          isNext && "next",
          one.isMarked && !play.held && "marked",
          one === start && "start",
        ),
        style: `${area(one)}; --digits: ${text.length || 1}`,
        "aria-label": label,
        "data-testid": one.id,
      },
      h("span", { "data-right": !text && one.right }, text, one === start && icon("pencil")),
    );
  }

  function given({ row, column, text, isMarked }) {
    const isStruck = squares.some(
      (one, at) => one.strikes && one.row === row - 1 && one.column === column && textAt(at),
    );
    const look = classes("given", isStruck && "struck", isMarked && !play.held && "marked");
    return h("span", { class: look, style: area({ row, column }), "aria-hidden": "true" }, text);
  }

  const rule = (one) =>
    h("i", {
      class: one.is_upright ? "upright" : "level",
      style: one.is_upright ? area(one, one.length) : area(one, 1, one.length),
    });
  const answer = squares.filter(({ role }) => role === "answer");
  return h(
    "div",
    { class: "squared", "data-testid": "grid" },
    h(
      "div",
      {
        role: "group",
        "aria-label": grid.label,
        style: `grid-template: ${tracks(grid.heights)} / ${tracks(grid.widths)}`,
      },
      grid.given.map(given),
      squares.map((one, at) => one.role !== "answer" && square(one, at)),
      h(
        "output",
        {
          "data-testid": "entry",
          "aria-label": t("board.your_answer"),
          style: area(answer[0], 1, answer.length),
        },
        squares.map((one, at) => one.role === "answer" && square(one, at)),
      ),
      grid.rules.map(rule),
    ),
  );
}

export default { gridSize, wayButton, writtenGrid };
