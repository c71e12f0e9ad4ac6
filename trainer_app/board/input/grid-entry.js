// What the child writes in the squares of a written calculation. A square is known by its index.
// The cursor keeps to the answer until she starts on the working, and then follows the method.

const reversed = (text) => [...text].reverse().join("");

export class GridEntry {
  written = [];
  isWorking = false;
  /** The squares written in so far, which erasing goes back through. */
  #trail = [];
  /** Where the cursor returns after a carry. */
  #resume = null;
  /** Whether the next digit joins those of its square, in place of replacing them. */
  #joins = false;
  #copiesFromTheLeft = false;

  /** `earlier` is the last try at the same question, whose working stays. */
  constructor(grid, digits, earlier) {
    this.grid = grid;
    this.digits = digits;
    this.written = grid.squares.map(
      ({ role }, at) => (role !== "answer" && earlier?.written[at]) || "",
    );
    this.toAnswer();
  }

  get text() {
    return this.#all("answer").reduce((text, at) => text + this.written[at], "");
  }

  /** What she has written as a division's remainder, if anything. */
  get remainder() {
    const text = this.grid.remainder.map((at) => this.written[at]).join("");
    return text && !this.grid.isSolved ? Number(text) : undefined;
  }

  /** An answer with a hole in it would be read as another number. */
  get isReady() {
    const marks = this.#answer.map((at) => (this.written[at] ? "x" : " ")).join("");
    const isWhole = /^x+ *$/.test(this.grid.fromTheUnits ? marks : marks.trimStart());
    return isWhole || (this.#copiesFromTheLeft && this.text !== "");
  }

  /** A step of help brings a new grid. With the solution, only the answer is left to write. */
  follow(grid) {
    const isNewlySolved = grid.isSolved && !this.grid.isSolved;
    this.grid = grid;
    if (!isNewlySolved) return;
    for (const at of this.#all("answer")) this.written[at] = "";
    this.#trail = [];
    this.toAnswer();
  }

  toAnswer() {
    const answer = this.#answer;
    const isOpen = (at) => !this.written[at] && this.grid.squares[at].right !== "";
    this.isWorking = false;
    this.#put(answer.find(isOpen) ?? answer.at(-1));
  }

  toWorking() {
    const { order } = this.grid;
    this.isWorking = true;
    this.#put(order.find((at) => !this.written[at]) ?? order[0]);
  }

  moveTo(at) {
    const { role } = this.grid.squares[at];
    if (role === "carry" && at === this.cursor) return this.#put(this.#resume);
    if (this.#role !== "carry") this.#resume = this.cursor;
    if (role !== "carry") this.isWorking = role === "working";
    this.#put(at);
  }

  /** To the nearest square that way, in the same row when going sideways. */
  step(down, across) {
    const { squares, isSolved } = this.grid;
    const from = squares[this.cursor ?? this.#trail.at(-1) ?? this.#answer[0]];
    const distance = ({ row, column, role }) => {
      const [rows, columns] = [row - from.row, column - from.column];
      const isThatWay = down ? rows * down > 0 : rows === 0 && columns * across > 0;
      const isOpen = !isSolved || role === "answer";
      return isThatWay && isOpen ? 100 * Math.abs(rows) + Math.abs(columns) : Infinity;
    };
    const distances = squares.map(distance);
    const least = Math.min(...distances);
    if (least < Infinity) this.moveTo(distances.indexOf(least));
  }

  type(digit) {
    this.#turnIfCopied(digit);
    const at = this.cursor;
    if (at === null) return;
    const { role, size } = this.grid.squares[at];
    const before = this.#joins ? this.written[at] : "";
    if (role === "answer" && before && this.text.length >= this.digits) return;
    const growsLeftwards = role === "answer" && this.grid.fromTheUnits && !this.#copiesFromTheLeft;
    this.written[at] = growsLeftwards ? digit + before : before + digit;
    this.#trail.push(at);
    // No borrowed number reaches 20, so only a 1 awaits a second digit.
    if (role === "carry")
      this.#put(size > 1 && this.written[at] === "1" ? at : (this.#resume ?? null));
    else this.#put(this.#after(at));
    this.#joins = this.cursor === at;
  }

  erase() {
    if (this.#role === "carry") {
      this.written[this.cursor] = "";
      return this.#put(this.#resume);
    }
    const isFilled = (at) => this.written[at] && this.grid.squares[at].role !== "carry";
    const at = [this.cursor, ...[...this.#trail].reverse()].find(isFilled);
    if (at === undefined) return;
    const text = this.written[at];
    this.written[at] = this.grid.fromTheUnits ? text.slice(1) : text.slice(0, -1);
    this.#put(at);
    this.#joins = true;
    if (this.#copiesFromTheLeft && this.text === "") {
      this.#copiesFromTheLeft = false;
      this.toAnswer();
    }
  }

  get #role() {
    return this.grid.squares[this.cursor]?.role;
  }

  /** The answer's squares, in the order in which they are typed. */
  get #answer() {
    const answer = this.#all("answer");
    return this.grid.fromTheUnits && !this.#copiesFromTheLeft ? answer.reverse() : answer;
  }

  #all(role) {
    return this.grid.squares.flatMap((square, at) => (square.role === role ? [at] : []));
  }

  #put(at) {
    this.cursor = at;
    this.#joins = false;
  }

  /** The answer's last square takes any digits too many, so that the answer is what was typed. */
  #after(at) {
    const { squares, order, fromTheUnits } = this.grid;
    const { role, row } = squares[at];
    if (role === "answer" && (fromTheUnits || !this.isWorking || !order.includes(at)))
      return this.#answer[this.#answer.indexOf(at) + 1] ?? at;
    if (order.includes(at)) return order[order.indexOf(at) + 1] ?? null;
    // She has left the method's path: along her row, and then back to it.
    const beside = at + (fromTheUnits ? -1 : 1);
    if (squares[beside]?.row === row) return beside;
    return order.find((next) => !this.written[next] && squares[next].row !== row) ?? null;
  }

  /** A solution may be copied from either end. */
  #turnIfCopied(digit) {
    const { squares, isSolved, fromTheUnits } = this.grid;
    if (!isSolved || !fromTheUnits || this.#copiesFromTheLeft) return;
    const shown = this.#all("answer").filter((at) => squares[at].right);
    const solution = shown.map((at) => squares[at].right).join("");
    const keys = reversed(this.text) + digit;
    if (!solution.startsWith(keys) || reversed(solution).startsWith(keys)) return;
    this.#copiesFromTheLeft = true;
    for (const at of this.#all("answer"))
      this.written[at] = keys.slice(0, -1)[shown.indexOf(at)] ?? "";
    this.#put(shown[keys.length - 1]);
  }
}
