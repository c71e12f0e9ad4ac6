// The board's own messages. Those about a question or a rule come with the view.

import { h } from "./dom.js";
import { keepUnspoken } from "./unspoken.js";

// A file's name may hold a child's.
const NAMES_SOMEONE = /\{(names?|file)\}/;
// What a voice says in place of a message that names someone. The others are left unsaid.
const NAMELESS = {
  "board.hello": "board.nameless.hello",
  "board.turn_of": "board.your_turn",
  "board.tap_faces": "board.nameless.tap_faces",
  "board.correct_face": "board.nameless.correct_face",
  "board.plays_too": "board.nameless.plays_too",
  "board.play_without": "board.nameless.play_without",
  "board.winners": "board.nameless.winners",
};

let catalogues = {};
let notations = {};
let language = "fr";
// Making these for each message took a quarter of a draw.
const pluralRules = {};

export function loadWords(words, notationsByLanguage) {
  catalogues = words;
  notations = notationsByLanguage;
}

export function setLanguage(wanted) {
  language = wanted;
  // Setting it again would restyle the whole page at each move.
  if (document.documentElement.lang !== wanted) document.documentElement.lang = wanted;
}

/** Draw one part of the screen in another language than the rest. */
export function inLanguage(wanted, draw) {
  const usual = language;
  language = wanted;
  try {
    return h("div", { lang: wanted }, draw());
  } finally {
    language = usual;
  }
}

export function languages() {
  return Object.entries(catalogues).map(([id, words]) => ({ id, name: words["board.language"] }));
}

export function timesSign() {
  return notations[language].times;
}

/** A number, or the digits typed so far, in threes as the language parts them. */
export function grouped(number) {
  const { grouped_from: fewest, separator } = notations[language];
  const digits = String(number);
  return digits.length < fewest ? digits : digits.replace(/\B(?=(\d{3})+$)/g, separator);
}

export function t(key, values = {}) {
  let template = catalogues[language][key];
  if (typeof template !== "string") {
    pluralRules[language] ??= new Intl.PluralRules(language);
    template = template[pluralRules[language].select(values.count)] ?? template.other;
  }
  const text = template.replace(/\{(\w+)\}/g, (_, name) =>
    Number.isInteger(values[name]) ? grouped(values[name]) : values[name],
  );
  if (NAMES_SOMEONE.test(template)) keepUnspoken(text, NAMELESS[key] && t(NAMELESS[key], values));
  return text;
}
