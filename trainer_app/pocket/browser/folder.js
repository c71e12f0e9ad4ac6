// The data folder as Python sees it: files in memory, and how they differ from the stored ones.

const COUNTER_PLACE = 24;

export class Folder {
  /** By path: `{stamp, content}`, as in the store. */
  #stored = new Map();

  constructor(fileSystem, root) {
    this.fs = fileSystem;
    this.root = root;
    this.fs.mkdirTree(root);
  }

  /** Hold these files and no others. */
  fill(files) {
    for (const path of this.#stamps().keys()) this.fs.unlink(`${this.root}/${path}`);
    for (const [path, content] of files) {
      const place = `${this.root}/${path}`;
      this.fs.mkdirTree(place.slice(0, place.lastIndexOf("/")));
      this.fs.writeFile(place, content);
    }
    const entry = ([path, stamp]) => [path, { stamp, content: files.get(path) }];
    this.#stored = new Map([...this.#stamps()].map(entry));
  }

  /** What Python has written or deleted since the last call, each as `{path, before, after}`. */
  takeChanges() {
    const stamps = this.#stamps();
    const paths = new Set([...stamps.keys(), ...this.#stored.keys()]);
    const changed = [...paths].filter((path) => stamps.get(path) !== this.#stored.get(path)?.stamp);
    return changed.map((path) => {
      const before = this.#stored.get(path)?.content;
      const after = stamps.has(path) ? this.fs.readFile(`${this.root}/${path}`) : undefined;
      if (after) this.#stored.set(path, { stamp: stamps.get(path), content: after });
      else this.#stored.delete(path);
      return { path, before, after };
    });
  }

  /** A text that changes when any file does. */
  stamp() {
    return [...this.#stamps()].join();
  }

  /** For each file, a text that changes when the file does. */
  #stamps(prefix = "", stamps = new Map()) {
    for (const name of this.fs.readdir(`${this.root}/${prefix}`)) {
      if (name === "." || name === "..") continue;
      const { mode, ino, size, mtime } = this.fs.stat(`${this.root}/${prefix}${name}`);
      if (this.fs.isDir(mode)) this.#stamps(`${prefix}${name}/`, stamps);
      else stamps.set(prefix + name, `${ino} ${size} ${+mtime} ${this.#commits(prefix + name)}`);
    }
    return stamps;
  }

  /** Two commits may leave the same size and time, but SQLite counts each in the file's header. */
  #commits(path) {
    if (!path.endsWith(".sqlite3")) return "";
    const [file, counter] = [this.fs.open(`${this.root}/${path}`, "r"), new Uint8Array(4)];
    this.fs.read(file, counter, 0, counter.length, COUNTER_PLACE);
    this.fs.close(file);
    return counter.join();
  }
}
