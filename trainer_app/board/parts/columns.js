// An addition in columns, typed from the right as on paper.

import { classes, h, range } from "../core/dom.js";
import { t } from "../core/words.js";

function carryLabel(place, digit) {
  const column = place < 3 ? t(`board.place.${place}`) : 10 ** place;
  return [t("board.carry"), column, digit].filter((part) => part !== undefined).join(", ");
}

export function columns(terms, play) {
  const { entry } = play;
  // One column more than the longest term, whether or not the answer needs it.
  const longest = String(Math.max(...terms)).length;
  const places = range(Math.max(longest + 1, entry.text.length + entry.blanks)).reverse();
  const digitAt = (text, place) => text[text.length - 1 - place] ?? "";
  const carry = (place) =>
    place === 0 || place > longest
      ? h("span")
      : h(
          "button",
          {
            type: "button",
            class: "carry",
            "data-testid": `carry-${place}`,
            "aria-label": carryLabel(place, entry.carries[place]),
            "aria-pressed": String(entry.carryAt === place),
            disabled: play.isWaiting,
            onclick: () => play.toggleCarry(place),
            onmousedown: (event) => event.preventDefault(),
          },
          h("span", null, String(entry.carries[place] ?? "")),
        );
  const term = (number, row) =>
    h(
      "div",
      { class: "term", role: "img", "aria-label": `${row ? "+ " : ""}${number}` },
      places.map((place, index) =>
        h("span", null, digitAt(String(number), place) || (row > 0 && index === 0 && "+")),
      ),
    );
  const isNext = (place) => !play.held && entry.carryAt === null && place === entry.nextPlace;
  const cell = (place) =>
    h(
      "span",
      { class: classes("slot", isNext(place) && "next") },
      digitAt(entry.text, place - entry.blanks),
    );
  return h(
    "div",
    { class: "columns", style: `--places: ${places.length}; --terms: ${terms.length}` },
    h("div", null, places.map(carry)),
    terms.map(term),
    h("output", { "data-testid": "entry", "aria-label": t("board.your_answer") }, places.map(cell)),
  );
}
