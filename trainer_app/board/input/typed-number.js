// The number being typed on one line.

export class Entry {
  text = "";

  constructor(digits) {
    this.digits = digits;
  }

  get isReady() {
    return this.text !== "";
  }

  type(digit) {
    if (this.text.length < this.digits) this.text += digit;
  }

  erase() {
    this.text = this.text.slice(0, -1);
  }
}
