// How the light page learns that this browser's pocket edition holds work that the school lacks.
// It then goes there, to `#send=<pupil>`, and is sent back once the sync has been tried.

import { recall, store } from "../core/device-settings.js";

const IS_COMING_BACK = "yams-coming-back";

const keyOf = (pocket) => `yams unsent ${new URL(pocket).pathname}`;
const noteOf = (pocket) => JSON.parse(recall(keyOf(pocket))) ?? { unsent: [] };
const writeNote = (pocket, note) => store(keyOf(pocket), JSON.stringify(note));

/** `unsent` holds the ids of the children whose work waits. */
export function noteUnsent(pocket, unsent) {
  if (`${noteOf(pocket).unsent}` !== `${unsent}`) writeNote(pocket, { unsent, tried: [] });
}

/** Another child's work is tried once only: an erased sibling's would wait for ever. */
export function sendUnsent(pocket, pupil) {
  if (!recall(keyOf(pocket))) return;
  if (sessionStorage.getItem(IS_COMING_BACK)) return sessionStorage.removeItem(IS_COMING_BACK);
  const { unsent, tried } = noteOf(pocket);
  if (!pupil || !unsent.length) return;
  if (!unsent.includes(pupil.id)) {
    if (tried.includes(pupil.id)) return;
    writeNote(pocket, { unsent, tried: [...tried, pupil.id] });
  }
  sessionStorage.setItem(IS_COMING_BACK, "yes");
  location.replace(`${pocket}#send=${pupil.id}`);
}
