// Keeps the keyboard's place while controls are disabled, replaced or removed.

import { keyOf } from "./dom.js";

export class Focus {
  #key = null;
  #placed = null;

  constructor(root) {
    this.root = root;
    // Firefox before 112 ignores `inert`, and lets Tab go behind a dialog.
    root.addEventListener("focusin", ({ target }) => target.closest("[inert]") && this.restore());
  }

  /** Call before a draw. */
  note() {
    const active = this.root.activeElement;
    if (active && active !== this.#placed) this.#key = keyOf(active);
  }

  /** Call after a draw. A control that is disabled for a moment gets its focus back. */
  restore() {
    const active = this.root.activeElement;
    const scope = this.root.querySelector(".dialog") ?? this.root.querySelector("main");
    if (active && !active.disabled && scope.contains(active)) return;
    const same = [...scope.querySelectorAll("button")].find(
      (button) => this.#key && keyOf(button) === this.#key,
    );
    const waits = same?.disabled && same.hasAttribute("data-first");
    const next = same && !same.disabled ? same : scope.querySelector("[data-first]:not(:disabled)");
    this.#placed = (!waits && next) || this.root.querySelector(".table");
    this.#placed.focus({ preventScroll: true });
  }

  /** Move to the open question, so that Enter answers it. */
  toQuestion() {
    this.root.querySelector(".card")?.focus({ preventScroll: true });
  }
}
