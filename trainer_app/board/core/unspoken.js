// The sentences that name a child. No voice is given them: on Android, even a voice that calls
// itself local may send its text away.

const spokenForms = new Map();
const plain = (text) => text.replace(/\s+/g, " ").trim();

/** Wherever `sentence` is shown, a voice gets `instead`. */
export function keepUnspoken(sentence, instead = "") {
  spokenForms.set(plain(sentence), instead);
}

/** The longest sentence goes first, since one child's name may end another's. */
export function withoutNames(text) {
  const found = [...spokenForms.keys()].filter((sentence) => plain(text).includes(sentence));
  if (found.length === 0) return text;
  return found
    .sort((a, b) => b.length - a.length)
    .reduce((rest, one) => rest.replaceAll(one, spokenForms.get(one)), plain(text))
    .trim();
}
