// The data folder in IndexedDB. All that one request changes is stored in one transaction.
//
// `pieces` holds each file in pieces, by `[path, number]`, so that an answer rewrites only a few
// of the database. `state` holds `{format, revision, cookie, firstScreen}` under "state".

const FORMAT = 2;
const PIECE_BYTES = 16384;
const EMPTY = { format: FORMAT, revision: 0, cookie: "", firstScreen: null };

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function isSame(one, other) {
  if (one.length !== other.length) return false;
  // Each tap compares the whole database, so this goes four bytes at a time where it can.
  const [left, right] = [one, other].map((piece) =>
    piece.length % 4 ? piece : new Int32Array(piece.buffer, piece.byteOffset, piece.length / 4),
  );
  for (let place = 0; place < left.length; place++) if (left[place] !== right[place]) return false;
  return true;
}

function piecesOf(content) {
  if (!content) return [];
  const length = Math.max(Math.ceil(content.length / PIECE_BYTES), 1);
  return Array.from({ length }, (_, n) => content.subarray(n * PIECE_BYTES, (n + 1) * PIECE_BYTES));
}

function joined(pieces) {
  const content = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.forEach((piece, number) => content.set(piece, number * PIECE_BYTES));
  return content;
}

function writeFile(table, { path, before, after }) {
  const [old, pieces] = [piecesOf(before), piecesOf(after)];
  pieces.forEach((piece, number) => {
    // A copy, because a view would be stored with the whole file behind it.
    if (!old[number] || !isSame(old[number], piece)) table.put(piece.slice(), [path, number]);
  });
  for (let number = pieces.length; number < old.length; number++) table.delete([path, number]);
}

export class Store {
  #database = null;

  /** Each site of a host has a store of its own. */
  constructor(site) {
    this.name = `yams ${new URL(site).pathname}`;
  }

  async state() {
    const transaction = await this.#begin("readonly");
    return (await resultOf(transaction.objectStore("state").get("state"))) ?? EMPTY;
  }

  /** Resolves to the state, and to a map of each file's path to its content. */
  async read() {
    const transaction = await this.#begin("readonly");
    const table = transaction.objectStore("pieces");
    const asked = [
      transaction.objectStore("state").get("state"),
      table.getAllKeys(),
      table.getAll(),
    ];
    const [state = EMPTY, keys, pieces] = await Promise.all(asked.map(resultOf));
    if (state.format > FORMAT) throw new Error("The store is from a newer release");
    const byPath = new Map(keys.map(([path]) => [path, []]));
    keys.forEach(([path], place) => byPath.get(path).push(pieces[place]));
    return { state, files: new Map([...byPath].map(([path, own]) => [path, joined(own)])) };
  }

  /**
   * Store `state` and the `changes`, each `{path, before, after}`, if the store is still at
   * `revision`. Resolves to whether it was, once they are on disk.
   */
  async write(revision, state, changes) {
    const transaction = await this.#begin("readwrite");
    const states = transaction.objectStore("state");
    const found = states.get("state");
    const isCurrent = () => (found.result ?? EMPTY).revision === revision;
    return new Promise((resolve, reject) => {
      found.onsuccess = () => {
        if (!isCurrent()) return;
        try {
          states.put({ ...state, format: FORMAT }, "state");
          for (const change of changes) writeFile(transaction.objectStore("pieces"), change);
          transaction.commit();
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
      transaction.oncomplete = () => resolve(isCurrent());
      transaction.onabort = () => reject(transaction.error);
    });
  }

  async #begin(mode) {
    const begin = () =>
      this.#database.transaction(["state", "pieces"], mode, { durability: "strict" });
    try {
      return begin();
    } catch {
      // Not open yet, or closed by the browser, as Safari does to a page in the background.
      const opening = indexedDB.open(this.name, 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore("state");
        opening.result.createObjectStore("pieces");
      };
      const database = (this.#database = await resultOf(opening));
      database.onversionchange = () => database.close();
      return begin();
    }
  }
}
