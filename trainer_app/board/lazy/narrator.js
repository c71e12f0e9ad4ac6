// Reads the screen aloud: each sentence once, when it appears.
//
// `data-say` makes any element a sentence: its own text, or the attribute's. `data-again` is what
// is said of it on request, and `data-quiet` silences an element with all that it holds. A
// sentence is cut when it leaves the screen, unless it has `data-finish`. No child's name is said.

import { sentencesIn, textOf } from "../access/sentences.js";
import { canSpeak, hush, isAudible, onUnheard, speak } from "../access/voice.js";
import { withoutNames } from "../core/unspoken.js";
import { post } from "../hosts/host.js";

const SENTENCES = `[data-say], [data-again], .notice, .mend.urgent, .screen h1, .dialog :is(h2, legend),
  .dialog > :is(p, .button), .dialog > div > .button, .dialog-rules p,
  .card.end :is(h2, p, li, .primary)`;
const QUIET = "[data-quiet], .dialog-family, .dialog-removal, .top-bar";
const NAME = "bdi";
const OF_A_PROBLEM = ".story, .hint";
const WORDS_MS = 1500;
/** Some voices never say that they have ended. */
const longestMs = (text) => 2000 + 130 * text.length;

/** In the order of the page. `text` is empty where a sentence is only said on request. */
function sentencesOn(root) {
  return sentencesIn(root, SENTENCES, QUIET).map((element) => {
    const { say, again, finish } = element.dataset;
    const shown = () => textOf(element, (part, text) => (part.matches(NAME) ? "" : text));
    const text = withoutNames(say === undefined && again ? "" : say || shown());
    const isCovered = Boolean(element.closest("[inert]"));
    const onRequest = again ? withoutNames(again) : text;
    return { element, text, again: onRequest, isCovered, finishes: finish !== undefined };
  });
}

/** The host spells numbers. Without it, the voice makes what it can of the digits. */
async function inWords(text, language) {
  const reply = await new Promise((resolve) => {
    post({ action: "say", text, language }, resolve).then(resolve);
    setTimeout(resolve, WORDS_MS);
  });
  return reply?.speech ?? text;
}

export default class Narrator {
  /** What each element on screen has said, or is waiting to say. */
  #said = new Map();
  #waiting = [];
  #current = null;
  #timer = null;

  constructor(app) {
    this.app = app;
    onUnheard(() => this.#forget());
  }

  get isSpeaking() {
    return Boolean(this.#current) && isAudible();
  }

  follow(isWanted) {
    const { root, view, busy } = this.app;
    if (!isWanted && !this.#current) return this.#said.clear();
    const all = sentencesOn(root);
    this.#dropWhatIsGone(all.filter(({ isCovered }) => !isCovered));
    const said = this.#said;
    const isOld = ({ element, text }) => said.get(element) === text;
    const isDue = ({ element, isCovered }) =>
      !isCovered && (view.readAloud || (isWanted && element.matches(OF_A_PROBLEM)));
    const mayStart = (!busy || this.app.offline) && canSpeak(view.language);
    const news = mayStart ? all.filter((one) => one.text && !isOld(one) && isDue(one)) : [];
    this.#said = new Map([...all.filter(isOld), ...news].map((one) => [one.element, one.text]));
    // A quick child must not be praised for the answer before last.
    if (news.some(({ finishes }) => finishes))
      this.#waiting = this.#waiting.filter(({ element, text }) => this.#said.get(element) === text);
    this.#waiting.push(...news);
    this.#next();
  }

  /** Say the whole screen, now. */
  repeat() {
    this.#stop();
    this.#waiting = sentencesOn(this.app.root)
      .filter(({ isCovered, again }) => !isCovered && again)
      .map((one) => ({ ...one, isAgain: true }));
    for (const { element, text } of this.#waiting) this.#said.set(element, text);
    this.#next();
  }

  /** Say `text` in place of all else, with a ring around `element`. */
  sample(element, text) {
    this.#stop();
    this.#waiting = [{ element, text, finishes: true }];
    this.#next();
  }

  #dropWhatIsGone(shown) {
    const stays = ({ element, text, finishes }) =>
      finishes || shown.some((one) => one.element === element && one.text === text);
    this.#waiting = this.#waiting.filter(stays);
    if (this.#current && !stays(this.#current)) this.#stop();
  }

  #forget() {
    this.#stop();
    this.#waiting = [];
    this.#said.clear();
  }

  async #next() {
    if (this.#current || this.#waiting.length === 0) return;
    const sentence = (this.#current = this.#waiting.shift());
    const { view, offline, play } = this.app;
    let text = sentence.isAgain ? sentence.again : sentence.text;
    if (/[\d×+−=]/.test(text) && !offline) text = await inWords(text, view.language);
    if (this.#current !== sentence) return;
    const goOn = (end) => () => {
      if (this.#current !== sentence) return;
      end();
      this.#next();
    };
    const ended = goOn(() => this.#release());
    if (!canSpeak(view.language)) return ended();
    this.#timer = setTimeout(
      goOn(() => this.#stop()),
      longestMs(text),
    );
    sentence.element.toggleAttribute("data-speaking", isAudible());
    play.timeQuestion();
    sentence.utterance = speak(text, view.language, ended);
  }

  #stop() {
    const utterance = this.#current?.utterance;
    this.#release();
    if (utterance) hush();
  }

  #release() {
    clearTimeout(this.#timer);
    this.#current?.element.removeAttribute("data-speaking");
    this.#current = null;
    this.app.play.timeQuestion();
  }
}
