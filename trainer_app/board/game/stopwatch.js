// A question's time on screen. It stands still while the child cannot see the question.

const TICK_MS = 1000;
const ASLEEP_MS = 5000;

export class Stopwatch {
  #total = 0;
  #since = null;
  #ticker = null;

  run(running) {
    const now = performance.now();
    // A gap between two ticks is a device that slept without hiding the page.
    if (this.#since !== null && now - this.#since < ASLEEP_MS) this.#total += now - this.#since;
    this.#since = running ? now : null;
    clearTimeout(this.#ticker);
    if (running) this.#ticker = setTimeout(() => this.run(true), TICK_MS);
  }

  reset() {
    this.run(false);
    this.#total = 0;
  }

  get ms() {
    this.run(this.#since !== null);
    return Math.round(this.#total);
  }
}
