// Tells a screen reader what is new on screen, once. It has one live region, which stays:
// a region that comes with its text already in it is not read.

import { create, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { sentencesIn, textOf } from "./sentences.js";

const SENTENCES = "h1, .advice, .mend, .feedback, .solution, .hint, .cheer, .confirm, .end";
const UNSAID = "button, [aria-hidden=true], [aria-live]";
const MOST_LINES = 20;

const isHeading = ([source]) => source.localName === "h1";

function forAReader(element, written) {
  if (element.matches(UNSAID)) return "";
  const text = element.getAttribute("aria-label") ?? written;
  return element.matches("h2, p, li") && /[^.!?…:]$/.test(text) ? `${text}.` : text;
}

/** Each line is `[source, text]`, and is new when either is. */
function sentenceLines(main) {
  const found = sentencesIn(main, `${SENTENCES}, [data-say]`, `${UNSAID}, .asked`);
  return found.map((element) => [element, textOf(element, forAReader)]);
}

function writtenLines({ players, rules, sheets = [] }) {
  return sheets.flatMap(({ written }, seat) =>
    rules.boxes
      .filter((box) => box.id in written)
      .map((box) => {
        const text = t("board.reader.written", { box: box.name, count: written[box.id] });
        return [`${seat} ${box.id}`, players.length > 1 ? `${players[seat].name}, ${text}` : text];
      }),
  );
}

function diceLines({ view, play, root }, isNewMove) {
  const { dice = [], rollsLeft, mayRoll } = view;
  if (dice.length === 0 || view.end) return [];
  const kept = dice.filter((_, place) => play.kept.has(place)).join(", ");
  // A die that has the focus says by itself that it is pressed.
  const isToldAnyway = isNewMove || root.activeElement?.matches(".die");
  const keeping = kept ? t("board.reader.kept", { dice: kept }) : t("board.reader.none_kept");
  return [
    // A roll may give the same dice again.
    [`roll ${rollsLeft}`, t("board.reader.dice", { dice: dice.join(", ") })],
    ["rolls", mayRoll && !view.realDice && t("board.rolls_left", { count: rollsLeft })],
    ["kept", mayRoll && keeping, isToldAnyway],
  ];
}

function questionLine({ question }, card, entry) {
  if (!question || !card) return [];
  const { prompt, rule, equation, grid } = question;
  return [
    [card, [prompt, rule, equation, grid?.label].filter(Boolean).join(" ")],
    // The cursor of a written calculation moves while the focus stays.
    ["cursor", grid?.squares[entry.cursor]?.label],
  ];
}

export class Announcer {
  #lines = [];
  #view = null;
  #news = [];

  constructor(root) {
    this.log = root.appendChild(create(h("div", { class: "announcer", role: "log" })));
    this.log.setAttribute("aria-live", "polite");
  }

  /** Call after each draw. */
  follow(app) {
    const { view, root } = app;
    if (!view || app.dialog) return;
    const [isNewGame, isNewMove] = ["game", "move"].map((key) => view[key] !== this.#view?.[key]);
    const sentences = sentenceLines(root.querySelector("main"));
    const lines = [
      // The boxes of a game that is resumed are no news.
      ...writtenLines(view).map((line) => [...line, isNewGame]),
      ...sentences.filter(isHeading),
      ...diceLines(app, isNewMove),
      ...questionLine(view, root.querySelector("[data-key=card]"), app.play.entry),
      ...sentences.filter((line) => !isHeading(line)),
    ];
    for (const [source, text, isSilent] of lines) {
      const isOld = this.#lines.some((old) => old[0] === source && old[1] === text);
      if (text && !isOld && !isSilent) this.#news.push([source, text]);
    }
    this.#lines = lines;
    this.#view = view;
  }

  /** Call once the focus has moved, which would cut a sentence short. */
  tell(focused) {
    for (const [source, text] of this.#news.splice(0)) {
      const isReadByFocus = source === focused && isHeading([source]);
      if (!isReadByFocus) this.log.append(create(h("p", null, text)));
    }
    while (this.log.children.length > MOST_LINES) this.log.firstChild.remove();
  }
}
