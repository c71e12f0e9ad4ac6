// A fluency check's time. It runs only while a calculation is in view.
// A pause, a hidden tab or a reload keeps the time spent, and the calculation seen is passed over.

import { recall, store } from "../core/device-settings.js";
import { Stopwatch } from "./stopwatch.js";

const KEY = "yams-check";
const TICK_MS = 1000;

export class CheckClock {
  isRunning = false;
  #stopwatch = new Stopwatch();
  #ticker = null;

  constructor(app) {
    this.app = app;
  }

  get isPaused() {
    return this.app.view.screen === "fluency" && !this.isRunning;
  }

  /** Spent on the calculation in view, or on the one that was in view before the pause. */
  get ms() {
    return this.isRunning ? this.#stopwatch.ms : (this.#noted?.ms ?? 0);
  }

  get #noted() {
    const { game, move } = this.app.view;
    const last = JSON.parse(recall(KEY));
    return last?.game === game && last.move === move ? last : null;
  }

  /** A new move is on screen. */
  follow(isSameGame) {
    this.isRunning &&= isSameGame && Boolean(this.app.view.question);
    this.#stopwatch.reset();
  }

  async start() {
    if (this.#noted && !(await this.answer(null))) return;
    this.isRunning = Boolean(this.app.view.question);
    this.app.draw();
  }

  /** `typed` is null for a calculation that is passed over. */
  answer(typed) {
    return this.app.play.move({ do: "timed", typed, ms: this.ms });
  }

  keepTime() {
    clearTimeout(this.#ticker);
    if (!this.isRunning) return;
    const { view, dialog, busy } = this.app;
    const isInView = !document.hidden && !dialog;
    this.#stopwatch.run(isInView && !busy);
    const { ms } = this;
    store(KEY, JSON.stringify({ game: view.game, move: view.move, ms }));
    if (!isInView) return this.#pause();
    const wait = Math.min(TICK_MS, (view.msLeft ?? Infinity) - ms);
    if (!busy) this.#ticker = setTimeout(() => this.#tick(), wait);
  }

  #pause() {
    this.isRunning = false;
    this.app.draw();
  }

  async #tick() {
    const { view, busy } = this.app;
    if (busy) return;
    if (this.ms < (view.msLeft ?? Infinity)) this.app.draw();
    else if (!(await this.answer(null))) this.#pause();
  }
}
