// The steps played so far, which the tab keeps, and the frame that a clicker moves.

import { create, h, patch } from "../core/dom.js";
import { setLanguage } from "../core/words.js";
import { recallKept, rememberKept } from "../game/kept-dice.js";
import { post } from "../hosts/host.js";
import { tumble } from "../parts/dice.js";
import { notices } from "../parts/notices.js";
import { projectorScreen } from "./screen.js";

const QUERY = location.search.slice(1);
const STEPS = `yams-projector ${QUERY}`;
const CHOICES = ":is(button.die, .roll, button.box):enabled";

/** It stands for both the `app` and the `play` that the board's parts are given. */
export class Projector {
  view = null;
  notice = null;
  offline = false;
  kept = new Set();
  tapped = { faces: [], place: null };
  play = this;
  #isBusy = false;
  #drawn = h("div");

  constructor(root) {
    this.root = root;
    this.holder = root.appendChild(create(h("div", null, this.#drawn)));
  }

  get mayKeep() {
    return this.view.mayRoll && this.view.dice.length > 0;
  }

  get mayRoll() {
    return this.view.mayRoll && this.kept.size < this.view.limits.dice;
  }

  /** The answer, where the child's board has what was typed. */
  get entry() {
    const { answer, question } = this.view;
    return {
      text: String(answer ?? ""),
      written: question.grid?.squares.map(({ right }) => right),
    };
  }

  async open() {
    // The steps no longer fit if the house rules were changed meanwhile.
    if (!(await this.#show(sessionStorage.getItem(STEPS) ?? ""))) await this.#show("");
  }

  next() {
    if (this.view.end) return;
    if (!this.view.isDeciding) return this.#show(`${this.view.steps}n`);
    const framed = this.#framed;
    if (!framed) return this.moveFrame(1);
    const after = this.#choices[this.#choices.indexOf(framed) + 1];
    framed.click();
    if (!framed.matches(".die")) return;
    // From die to die, a press of either button is one decision.
    (after.matches(".die") ? after : this.#afterDice).focus();
  }

  back() {
    return this.view.isDeciding && this.view.dice.length ? this.moveFrame(1) : this.takeBack();
  }

  takeBack() {
    if (this.view.takenBack !== null) this.#show(this.view.takenBack);
  }

  moveFrame(by) {
    const choices = this.#choices;
    choices.at((choices.indexOf(this.#framed) + by) % choices.length).focus();
  }

  toggleDie(place) {
    if (!this.mayKeep || this.#isBusy) return;
    if (!this.kept.delete(place)) this.kept.add(place);
    this.draw();
    this.#afterDice.focus();
  }

  roll() {
    if (this.mayRoll) this.#show(`${this.view.steps}r${[...this.kept].join("")}`);
  }

  /** The sheet's boxes call this. */
  move({ box }) {
    const { steps, rules } = this.view;
    this.#show(`${steps}c${rules.boxes.findIndex(({ id }) => id === box)}`);
  }

  tell(notice) {
    this.notice = notice;
    this.draw();
  }

  draw() {
    const page = h(
      "div",
      // A click must not take the frame away.
      { class: "table projector", onmousedown: (event) => event.preventDefault() },
      this.view && projectorScreen(this),
      notices(this),
    );
    patch(this.holder.firstChild, this.#drawn, page);
    this.#drawn = page;
    if (this.view) rememberKept(this.view, this.kept);
  }

  get #choices() {
    return [...this.root.querySelectorAll(CHOICES)];
  }

  get #framed() {
    return this.#choices.find((one) => one === this.root.activeElement);
  }

  get #afterDice() {
    return this.#choices.find((one) => !one.matches(".die"));
  }

  async #show(steps) {
    if (this.#isBusy) return false;
    this.#isBusy = true;
    const reply = await post({ query: QUERY, steps }, () => {
      this.offline = true;
      this.draw();
    });
    this.#isBusy = this.offline = false;
    if (reply.error) {
      this.tell(reply.error);
      return false;
    }
    const isRolled = reply.rollsLeft < this.view?.rollsLeft && steps > this.view.steps;
    this.view = { ...reply, game: QUERY, move: steps };
    this.kept = recallKept(this.view);
    sessionStorage.setItem(STEPS, steps);
    setLanguage(reply.language);
    this.tell(null);
    if (isRolled) tumble(this.root, this.kept);
    this.root.activeElement?.blur();
    this.#choices[0]?.focus();
    return true;
  }
}
