// Answers the board with Python. No reply leaves before what it changed is in the store.

import { fetchTable } from "./downloads.js";
import { Folder } from "./folder.js";
import { startPython } from "./python.js";
import { Store } from "./store.js";

const ROOT = "/yams";

let settings, store, folder, device;
/** The stored state that the files in memory stand for, or null if they must be read again. */
let state = null;

async function start(given) {
  settings = given;
  store = new Store(settings.site);
  const pyodide = await startPython(settings, (progress) => postMessage({ progress }));
  folder = new Folder(pyodide.FS, ROOT);
  const { Device } = pyodide.pyimport("trainer_app.pocket.device");
  device = Device(ROOT, settings.language, async (name) => {
    const table = await fetchTable(settings.site, settings.tables + name).catch(() => undefined);
    device.table_received(name, table);
  });
}

async function readStore() {
  const stored = await store.read();
  device.close();
  folder.fill(stored.files);
  device.open(stored.state.cookie);
  state = stored.state;
}

/** Resolves to the new state, or to null with nothing stored if another tab came first. */
async function storeChanges(before, changes) {
  const { revision } = before;
  if (!changes.length) return (await store.state()).revision === revision ? before : null;
  const firstScreen = { release: settings.release, view: device.first_screen() };
  const after = { revision: revision + 1, cookie: device.cookie, firstScreen };
  return (await store.write(revision, after, changes)) ? after : null;
}

async function answer(request) {
  for (;;) {
    if (!state) await readStore();
    const before = folder.stamp();
    const reply = device.answer(request);
    const hasOnlyRead = folder.stamp() === before;
    try {
      state = await storeChanges(state, folder.takeChanges());
    } catch (error) {
      // The move is undone with the files, and the child may make it again.
      await readStore();
      // An upgrade that finds no room must not keep a family from saving a copy or handing in.
      if (hasOnlyRead) return reply;
      return device.not_stored(error?.name === "QuotaExceededError");
    }
    if (state) return reply;
  }
}

async function handle({ id, request, ...given }) {
  if (request) postMessage({ id, reply: await answer(request), standing: device.standing() });
  else await start(given);
}

let queue = Promise.resolve();
self.onmessage = ({ data }) => {
  queue = queue.then(() => handle(data));
  queue.catch((error) => postMessage({ failure: String(error) }));
};
