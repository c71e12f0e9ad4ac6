// Keeps the "who" screen up to date while a teacher adds pupils elsewhere.

import { post } from "../hosts/host.js";

const LOOK_MS = 4000;
const UNTOUCHED_MS = 2000;
const SETTLING_MS = 800;

/** Those on screen keep their places, and newcomers follow them. */
function inShownOrder(shown, listed) {
  const ids = [...shown, ...listed].map(({ id }) => id);
  return [...listed].sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export class WhoRefresh {
  #timer = null;
  #isPressed = false;
  #touchedAt = -Infinity;

  constructor(app) {
    this.app = app;
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel", "keydown"]) {
      app.root.addEventListener(type, (event) => this.#onTouch(event), true);
    }
  }

  /** Call with each new view. */
  follow() {
    const { view, root } = this.app;
    clearTimeout(this.#timer);
    const isListed = view.screen === "who" && view.setUp !== "hosted" && !view.isPocket;
    if (isListed && root.isConnected) this.#timer = setTimeout(() => this.#look(), LOOK_MS);
  }

  #onTouch({ buttons }) {
    this.#isPressed = buttons > 0;
    this.#touchedAt = performance.now();
  }

  get #isLeftAlone() {
    const isInUse = this.#isPressed || performance.now() - this.#touchedAt < UNTOUCHED_MS;
    return !isInUse && !this.app.dialog && !this.app.busy && !document.hidden;
  }

  async #look() {
    const { view } = this.app;
    // Nobody has asked for this, so an outage or a refusal is not worth a message.
    const reply = this.#isLeftAlone && (await post({ action: "who" }, () => {}));
    if (this.app.view !== view) return;
    if (reply.pupils && this.#isLeftAlone) this.#list(inShownOrder(view.pupils, reply.pupils));
    this.follow();
  }

  /** If tiles have had to move, they rest: a finger may be on its way to one. */
  #list(pupils) {
    const { app } = this;
    if (JSON.stringify(pupils) === JSON.stringify(app.view.pupils)) return;
    const before = this.#places();
    app.view = { ...app.view, pupils };
    app.draw();
    const after = this.#places();
    if (before.every((place) => after.includes(place))) return;
    app.remember({ isSettling: true });
    setTimeout(() => app.remember({ isSettling: false }), SETTLING_MS);
  }

  #places() {
    const tiles = [...this.app.root.querySelectorAll(".tile")];
    return tiles.map((tile) => `${tile.dataset.testid} ${tile.offsetLeft} ${tile.offsetTop}`);
  }
}
