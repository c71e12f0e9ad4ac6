// Plays what the screen calls for, where the device allows it. Without audio the game goes on.

import { cueBetween, momentOf } from "./cues.js";
import { forgetOtherChild, isSoundOn, setSound } from "./mute.js";

/** A sound that could not start by then no longer belongs to what is on screen. */
const TOO_LATE_MS = 300;
const UNDER_A_VOICE = 0.35;
/** In seconds: what a game has won is heard after its ending. */
const AFTER_THE_END = 1.3;
const ignore = () => {};

export class Sound {
  #context = null;
  /** Resolves to the instrument once the audio runs. */
  #ready = null;
  #moment = null;

  constructor(app) {
    this.app = app;
  }

  get isOn() {
    return Boolean(this.app.view) && isSoundOn(this.app.view);
  }

  toggle() {
    setSound(this.app.view, !this.isOn);
    this.wake();
    this.play("right");
    this.app.draw();
  }

  /** Call inside each tap and key: Safari starts audio nowhere else, also after a phone call. */
  wake() {
    if (!this.isOn || this.#context?.state === "running") return;
    try {
      if (!this.#context || this.#context.state === "closed") this.#context = new AudioContext();
      const parts = [import("../../lazy/sound/instrument.js"), this.#context.resume()];
      this.#ready = Promise.all(parts).then(([instrument]) => instrument, ignore);
    } catch {
      this.#context = null;
    }
  }

  /** Call after each draw. */
  follow() {
    const { view } = this.app;
    if (!view) return;
    const before = this.#moment;
    this.#moment = momentOf(this.app);
    if (view.pupil?.id !== before?.view.pupil?.id || !before) forgetOtherChild(view);
    if (this.#context && !this.isOn) this.#silence();
    const cue = cueBetween(before, this.#moment);
    if (cue) this.play(cue.name, cue);
    if (cue?.name === "end" && view.gains?.length) this.play("gain", { delay: AFTER_THE_END });
  }

  /** `name` is one of `lazy/sound/sounds.js`. */
  play(name, options = {}) {
    const [context, asked] = [this.#context, performance.now()];
    if (!context || !this.isOn || document.hidden) return;
    const start = (instrument) => {
      // Notes given to audio that is not running would all come out at the next tap.
      if (context.state !== "running" || performance.now() - asked > TOO_LATE_MS) return;
      const hasVoice = this.app.view.readAloud || window.speechSynthesis?.speaking;
      instrument?.perform(context, name, { ...options, volume: hasVoice ? UNDER_A_VOICE : 1 });
    };
    this.#ready.then(start).catch(ignore);
  }

  #silence() {
    this.#context.close().catch(ignore);
    this.#context = null;
  }
}
