// What the child does between two moves (kept dice, typed digits), and the pace of the game.

import { afterPause } from "../access/motion.js";
import { Reading } from "../access/read-aloud.js";
import { activities, loadLazyPart, lazyPart } from "../core/lazy-loading.js";
import { Entry } from "../input/typed-number.js";
import { tumble } from "../parts/dice.js";
import { CheckClock } from "./fluency-clock.js";
import { recallKept } from "./kept-dice.js";
import { Stopwatch } from "./stopwatch.js";

export class Play {
  kept = new Set();
  entry = null;
  /** The reply to a right answer, while its question is still in view. */
  held = null;
  justRolled = false;
  /** Real dice: the faces tapped in so far, and the place of the die being corrected. */
  tapped = { faces: [], place: null };
  #stopwatch = new Stopwatch();
  /** The part of that time during which the voice spoke. */
  #listening = new Stopwatch();

  constructor(app) {
    this.app = app;
    this.clock = new CheckClock(app);
    this.reading = new Reading(app);
  }

  get isWaiting() {
    return this.app.busy || Boolean(this.held);
  }

  get mayKeep() {
    const { view } = this.app;
    return view.mayRoll && view.dice.length > 0;
  }

  get keepsAll() {
    return this.kept.size === this.app.view.limits.dice;
  }

  get mayRoll() {
    const { mayRoll, realDice } = this.app.view;
    return mayRoll && !realDice && !this.isWaiting && !this.justRolled && !this.keepsAll;
  }

  /** Forget what was kept or typed for an earlier view. */
  follow(before, view) {
    const isSameGame = before?.game === view.game;
    if (isSameGame && before?.move === view.move) return;
    this.clock.follow(isSameGame);
    if (!view.game) return;
    this.tapped = { faces: [], place: null };
    if (!isSameGame || before.rollsLeft !== view.rollsLeft) this.kept = recallKept(view);
    const { question } = view;
    if (view.guide && !lazyPart("guide"))
      loadLazyPart(this.app.root, "guide").then(() => this.app.draw());
    const isSameHand = isSameGame && String(before.dice) === String(view.dice);
    const isSameQuestion = isSameHand && before.question && question?.step;
    const isSameGrid = isSameQuestion && question.grid?.label === before.question.grid?.label;
    if (isSameGrid && question.tries === before.question.tries)
      return this.entry.follow?.(question.grid);
    this.entry = question?.grid
      ? new activities.GridEntry(question.grid, view.limits.digits, isSameGrid ? this.entry : null)
      : new Entry(view.limits.digits);
    this.#stopwatch.reset();
    this.#listening.reset();
  }

  /** Call after each draw. */
  keepTime() {
    this.reading.follow();
    this.timeQuestion();
    this.clock.keepTime();
  }

  timeQuestion() {
    const { view, dialog } = this.app;
    const isAsking = Boolean(view?.question) && !document.hidden && !dialog && !this.isWaiting;
    this.#stopwatch.run(isAsking);
    this.#listening.run(isAsking && this.reading.isSpeaking);
  }

  move(fields, show) {
    const { game, move: number } = this.app.view;
    return !this.held && this.app.send("move", { game, number, ...fields }, show);
  }

  toggleDie(place) {
    const { realDice, mayCorrect } = this.app.view;
    if (this.isWaiting) return;
    if (realDice && (mayCorrect || place < this.tapped.faces.length)) {
      this.tapped.place = this.tapped.place === place ? null : place;
    } else if (this.mayKeep && !this.kept.delete(place)) {
      this.kept.add(place);
    }
    this.app.draw();
  }

  get takesAFace() {
    const { realDice, mayRoll } = this.app.view;
    return realDice && (mayRoll || this.tapped.place !== null);
  }

  tapFace(value) {
    const { view } = this.app;
    if (this.isWaiting || !view.rules.faces.includes(value)) return;
    const dice = [...(view.dice.length ? view.dice : this.tapped.faces)];
    dice[this.tapped.place ?? dice.length] = value;
    if (dice.length === view.limits.dice)
      return this.move({ do: view.dice.length ? "correct" : "roll", dice, kept: [] });
    this.tapped = { faces: dice, place: null };
    this.app.draw();
  }

  roll() {
    if (!this.mayRoll) return;
    this.move({ do: "roll", kept: [...this.kept] }, (view) => {
      this.justRolled = true;
      this.app.show(view);
      tumble(this.app.root, this.kept);
      afterPause("afterARoll", () => {
        this.justRolled = false;
        this.app.draw();
      });
    });
  }

  type(digit) {
    this.write((entry) => entry.type(digit));
  }

  erase() {
    this.write((entry) => entry.erase());
  }

  submit() {
    if (this.clock.isPaused) return;
    if (!this.entry.isReady) return this.write((entry) => entry.text && entry.toAnswer());
    const asked = this.app.view;
    const typed = Number(this.entry.text);
    if (this.clock.isRunning) return void this.clock.answer(typed);
    const times = { spokenMs: this.#listening.ms, ms: this.#stopwatch.ms };
    this.move({ do: "answer", typed, remainder: this.entry.remainder, ...times }, (view) => {
      const isReply = view.game === asked.game && view.move === asked.move + 1;
      if (isReply && view.answered?.typed === typed) this.#hold(view);
      else this.app.show(view);
    });
  }

  write(change) {
    if (this.isWaiting || this.clock.isPaused) return;
    change(this.entry);
    this.app.draw();
  }

  #hold(next) {
    this.held = { ...next.answered, move: next.move };
    this.app.draw();
    afterPause(this.held.cheer ? "cheer" : "rightAnswer", () => {
      this.held = null;
      if (this.app.view.game === next.game) this.app.show(next);
    });
  }
}
