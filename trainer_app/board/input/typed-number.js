// The number being typed. In columns it grows leftwards, and carries can be noted above.

const reversed = (text) => [...text].reverse().join("");

export class Entry {
  text = "";
  carries = {};
  /** The column, counted from the units, whose carry takes the next digit. */
  carryAt = null;
  /** The columns still empty on the right, while a solution is copied from the left. */
  blanks = 0;
  #fromTheLeft = false;

  constructor(rightToLeft = false, digits = Infinity) {
    this.rightToLeft = rightToLeft;
    this.digits = digits;
  }

  get #growsLeftwards() {
    return this.rightToLeft && !this.#fromTheLeft;
  }

  /** The column, counted from the units, that takes the next digit. */
  get nextPlace() {
    return this.#fromTheLeft ? this.blanks - 1 : this.text.length;
  }

  /** Once the solution is shown, in columns it may be copied from either end. */
  type(digit, shownSolution = "") {
    if (this.carryAt !== null) {
      this.carries[this.carryAt] = digit;
      this.carryAt = null;
    } else if (this.text.length < this.digits) {
      const keys = (this.#growsLeftwards ? reversed(this.text) : this.text) + digit;
      const startsLeft =
        shownSolution.startsWith(keys) && !reversed(shownSolution).startsWith(keys);
      this.#fromTheLeft ||= this.rightToLeft && startsLeft;
      this.blanks = this.#fromTheLeft ? Math.max(0, shownSolution.length - keys.length) : 0;
      this.text = this.#growsLeftwards ? reversed(keys) : keys;
    }
  }

  erase() {
    if (this.carryAt !== null) {
      delete this.carries[this.carryAt];
      this.carryAt = null;
    } else {
      this.text = this.#growsLeftwards ? this.text.slice(1) : this.text.slice(0, -1);
      this.#fromTheLeft &&= this.text !== "";
      this.blanks = this.#fromTheLeft ? this.blanks + 1 : 0;
    }
  }

  toggleCarry(column) {
    this.carryAt = this.carryAt === column ? null : column;
  }
}
