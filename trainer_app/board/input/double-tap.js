// A tap may bring a new control under the finger. That control is disabled for a moment,
// so that the second half of a double tap does not press it.

import { afterPause } from "../access/motion.js";

const FINGER_PX = 24;
const CONTROLS = "button, a";

export class DoubleTap {
  /** The last tap while a second may follow: where it fell, and the controls that were there. */
  #tap = null;
  #timer = null;
  #resting = [];

  constructor(root, draw) {
    this.root = root;
    this.draw = draw;
    root.addEventListener("click", (event) => this.#onClick(event), true);
  }

  /** Call before a draw. */
  release() {
    for (const control of this.#resting) setDisabled(control, false);
    this.#resting = [];
  }

  /** Call after a draw. */
  guard() {
    if (!this.#tap) return;
    const isNew = (control) => !control.disabled && !this.#tap.controls.includes(control);
    this.#resting = this.#controlsNear(this.#tap).filter(isNew);
    for (const control of this.#resting) setDisabled(control, true);
  }

  #onClick(event) {
    const control = event.target.closest(CONTROLS);
    const isOnVeil = event.target.matches(".veil");
    if (this.#resting.includes(control) || (isOnVeil && this.#tap)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard || !(control || isOnVeil)) return;
    const point = { x: event.clientX, y: event.clientY };
    this.#tap = { ...point, controls: this.#controlsNear(point) };
    clearTimeout(this.#timer);
    this.#timer = afterPause("doubleTap", () => {
      this.#tap = null;
      if (this.#resting.length > 0) this.draw();
    });
  }

  #controlsNear({ x, y }) {
    return [...this.root.querySelectorAll(CONTROLS)].filter((control) => {
      const { left, right, top, bottom, width } = control.getBoundingClientRect();
      const distance = Math.max(left - x, x - right, top - y, y - bottom);
      return width > 0 && distance < FINGER_PX && !control.closest("[inert]");
    });
  }
}

function setDisabled(control, isDisabled) {
  if (control.localName === "button") control.disabled = isDisabled;
  else control.setAttribute("aria-disabled", isDisabled);
}
