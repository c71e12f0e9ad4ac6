// The device's own voices: a remote voice would send the text away.

import { recall, store } from "../core/device-settings.js";

const synthesis = window.speechSynthesis;
const HOME_REGIONS = { en: "gb" };
// Apple translates these voices' names, but not their addresses. Chrome gives the name alone.
const ODD =
  /eloquence|\b(albert|bad ?news|bahh|bells|boing|bubbles|cellos|deranged|eddy|flo|fred|good ?news|grandma|grandpa|hysterical|jacques|jester|junior|kathy|organ|princess|ralph|reed|rocko|sandy|shelley|superstar|trinoids|whisper|wobble|zarvox|bouffon|bulles|cloches|murmure|nouvelles|orgue|trinoïdes|violoncelles|flüstern|glocken|neuigkeiten|orgel|seifenblasen|spaßvogel)\b/i;
const QUALITIES = [/premium|natural|neural/i, /enhanced|améliorée|erweitert/i, /siri|samantha/i];
const POOR = /super-compact|espeak/i;
const NOT_INSTALLED = ["language-unavailable", "voice-unavailable", "synthesis-failed"];
/** What an adult chooses where every voice is wrong. */
export const NO_VOICE = "none";

const failed = new Set();
let onChanged = () => {};
let forget = () => {};
let isUnlocked = false;
let hasBeenHeard = false;

export const idOf = (voice) => `${voice.lang} ${voice.voiceURI ?? voice.name}`;
// Android writes `fr_FR`.
const tagOf = (voice) => voice.lang.replaceAll("_", "-");
const namesOf = (voice) => `${voice.voiceURI} ${voice.name}`;
const isOdd = (voice) => ODD.test(namesOf(voice));

/** Compared place by place, lowest first. `default` comes last: Safari says it of every voice. */
function rank(voice, language) {
  const tag = tagOf(voice).toLowerCase();
  const regions = [
    navigator.language.toLowerCase(),
    `${language}-${HOME_REGIONS[language] ?? language}`,
  ];
  const firstOf = (list, fits) => (list.some(fits) ? list.findIndex(fits) : list.length);
  return [
    Number(isOdd(voice)),
    Number(POOR.test(namesOf(voice))),
    firstOf(regions, (region) => tag.startsWith(region)),
    firstOf(QUALITIES, (quality) => quality.test(namesOf(voice))),
    Number(!voice.default),
  ].join("");
}

/** The best first. */
export function voicesFor(language) {
  return (synthesis?.getVoices() ?? [])
    .filter((voice) => voice.localService && !failed.has(idOf(voice)))
    .filter((voice) => tagOf(voice).toLowerCase().split("-")[0] === language)
    .sort((a, b) => rank(a, language) - rank(b, language));
}

export function voiceFor(language) {
  const chosen = recall(`yams-voice-${language}`);
  if (chosen === NO_VOICE) return undefined;
  const voices = voicesFor(language);
  return voices.find((voice) => idOf(voice) === chosen) ?? voices.find((voice) => !isOdd(voice));
}

export function chooseVoice(language, id) {
  store(`yams-voice-${language}`, id);
}

export function canSpeak(language) {
  return Boolean(voiceFor(language));
}

/** False while the browser may be dropping what is spoken. */
export const isAudible = () => isUnlocked || hasBeenHeard;

export const onVoicesChanged = (listener) => (onChanged = listener);
export const onUnheard = (listener) => (forget = listener);

/** What was spoken went unheard. It is said again once the tap has had its effect. */
function startOver() {
  forget();
  setTimeout(onChanged);
}

export function hush() {
  synthesis?.cancel();
}

/** Returns the utterance, which Chrome forgets to end unless it is kept. */
export function speak(text, language, onEnd) {
  const voice = voiceFor(language);
  const onerror = ({ error }) => {
    if (!NOT_INSTALLED.includes(error)) return onEnd();
    failed.add(idOf(voice));
    startOver();
  };
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), {
    voice,
    lang: tagOf(voice),
    rate: 0.9,
    onstart: () => (hasBeenHeard = true),
    onend: onEnd,
    onerror,
  });
  synthesis.speak(utterance);
  return utterance;
}

/** Safari is silent until it has spoken once inside a tap, be it nothing. */
function unlock({ key }) {
  const isGesture = !key || key.length === 1 || key === "Enter";
  if (isAudible() || !isGesture) return;
  isUnlocked = true;
  startOver();
  synthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { volume: 0 }));
}

if (synthesis) {
  synthesis.addEventListener?.("voiceschanged", () => onChanged());
  for (const type of ["click", "keydown"]) window.addEventListener(type, unlock, true);
}
