// Reading aloud. The narrator is fetched only for a child who needs it.

import { loadLazyPart, lazyPart } from "../core/lazy-loading.js";

export class Reading {
  #narrator = null;
  #loading = null;

  constructor(app) {
    this.app = app;
  }

  get isSpeaking() {
    return Boolean(this.#narrator?.isSpeaking);
  }

  /** Call after each draw. */
  follow() {
    const { view } = this.app;
    // A problem is read even to a child who reads: it is about the arithmetic.
    const isWanted = Boolean(view?.readAloud || view?.question?.isStory);
    if (this.#narrator) this.#narrator.follow(isWanted);
    else if (isWanted) this.narrator();
  }

  async repeat() {
    (await this.narrator())?.repeat();
  }

  /** Resolves to null if it does not come. */
  async narrator() {
    const hasCome = await (this.#loading ??= loadLazyPart(this.app.root, "narrator"));
    if (!hasCome) this.#loading = null;
    else if (!this.#narrator) {
      this.#narrator = new (lazyPart("narrator"))(this.app);
      this.follow();
    }
    return this.#narrator;
  }
}
