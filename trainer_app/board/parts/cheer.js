// The confetti of a small celebration: a bonus, a Yams, a target beaten.

import { h, range } from "../core/dom.js";

export function confetti() {
  const flake = (index) => {
    const [x, delay, turn] = [(index * 37) % 100, (index * 53) % 500, (index * 97) % 720];
    return h("i", { style: `left: ${x}%; animation-delay: ${delay}ms; --turn: ${turn}deg` });
  };
  return h("div", { class: "confetti", "aria-hidden": "true" }, range(36).map(flake));
}
