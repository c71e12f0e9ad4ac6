// The board's own messages. Those about a question or a rule come with the view.

let catalogues = {};
let language = "fr";

export function loadWords(words) {
  catalogues = words;
}

export function setLanguage(wanted) {
  language = wanted;
  document.documentElement.lang = wanted;
}

export function languages() {
  return Object.entries(catalogues).map(([id, words]) => ({ id, name: words["board.language"] }));
}

export function t(key, values = {}) {
  let template = catalogues[language][key];
  if (typeof template !== "string") {
    template = template[new Intl.PluralRules(language).select(values.count)] ?? template.other;
  }
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
