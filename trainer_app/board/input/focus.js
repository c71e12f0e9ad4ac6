// Keeps the keyboard's place while controls are disabled, replaced or removed.

import { keyOf } from "../core/dom.js";

// Where the focus rests when no control comes first. Enter does nothing there, and Tab goes on.
const RESTS = [".card", ".tray", "h1"];

export class Focus {
  /** The last control used on the screen, and in each dialog. */
  #keys = new WeakMap();
  #placed = null;
  #card = null;

  constructor(root) {
    this.root = root;
    // Firefox before 112 ignores `inert`, and lets Tab go behind a dialog.
    root.addEventListener("focusin", ({ target }) => target.closest("[inert]") && this.restore());
    root.addEventListener("pointerdown", () => this.noteKeys(false), true);
  }

  /** A ring around more than a control is only for those who use the keys. */
  noteKeys(areInUse) {
    this.root.host.toggleAttribute("data-keys", areInUse);
  }

  /** Call before a draw. */
  note() {
    const active = this.root.activeElement;
    const scope = active?.closest(".dialog, main");
    if (scope && active !== this.#placed) this.#keys.set(scope, keyOf(active));
  }

  /** Call after a draw. A control that is disabled for a moment gets its focus back. */
  restore() {
    const active = this.root.activeElement;
    const scope = this.root.querySelector(".dialog") ?? this.root.querySelector("main");
    const card = scope.querySelector(".card[data-first]");
    const isNewCard = card && card !== this.#card;
    if (scope.localName === "main") this.#card = card;
    if (isNewCard) return this.toQuestion();
    const isResting = active === this.#placed && !active?.matches("button, [data-first]");
    if (active && !active.disabled && !isResting && scope.contains(active)) return;
    const key = this.#keys.get(scope);
    const same = [...scope.querySelectorAll("button")].find(
      (button) => key && keyOf(button) === key,
    );
    const waits = same?.disabled && same.hasAttribute("data-first");
    const next = same && !same.disabled ? same : scope.querySelector("[data-first]:not(:disabled)");
    this.#placed = (!waits && next) || this.#rest(scope);
    this.#placed.focus({ preventScroll: !this.root.host.hasAttribute("data-keys") });
  }

  /** Move to the open question, so that Enter answers it. */
  toQuestion() {
    this.root.querySelector(".card")?.focus({ preventScroll: true });
  }

  #rest(scope) {
    if (scope.matches(".dialog")) return scope;
    const found = RESTS.map((selector) => scope.querySelector(selector)).find(Boolean);
    return Object.assign(found ?? this.root.querySelector(".table"), { tabIndex: -1 });
  }
}
