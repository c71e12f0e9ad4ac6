// The number being typed. In columns it grows leftwards, and carries can be noted above.

const MAX_DIGITS = 6;

export class Entry {
  text = "";
  carries = {};
  /** The column, counted from the units, whose carry takes the next digit. */
  carryAt = null;

  constructor(rightToLeft = false) {
    this.rightToLeft = rightToLeft;
  }

  type(digit) {
    if (this.carryAt !== null) {
      this.carries[this.carryAt] = digit;
      this.carryAt = null;
    } else if (this.text.length < MAX_DIGITS) {
      this.text = this.rightToLeft ? digit + this.text : this.text + digit;
    }
  }

  erase() {
    if (this.carryAt !== null) {
      delete this.carries[this.carryAt];
      this.carryAt = null;
    } else {
      this.text = this.rightToLeft ? this.text.slice(1) : this.text.slice(0, -1);
    }
  }

  toggleCarry(column) {
    this.carryAt = this.carryAt === column ? null : column;
  }
}
