// The pocket edition's page: the board, with a worker for its host.

import { startBoard } from "../board/core/start.js";
import { noteUnsent } from "../board/hosts/unsent-work.js";
import { findOfflineCopy, keepOffline, takeUpdate } from "./offline.js";
import { Store } from "./store.js";
import { Sync } from "./sync.js";
import { hideProgress, language, showFailure, showProgress } from "./waiting.js";

const site = new URL(".", location.href).href;
const settings = { site, language, ...JSON.parse(document.getElementById("settings").textContent) };
const addressOf = (path) => new URL(`../${path}`, import.meta.url).href;
// The light page has sent this child here for a sync alone, and gets them back whatever happens.
const scanned = location.hash.match(/^#send=(.+)/)?.[1];
const goBack = () => location.replace(new URL("../play", site));
const fail = scanned ? goBack : showFailure;

/** An iPad calls itself a Macintosh, and no Mac has a touch screen. */
function isIphoneOrIpad() {
  const { userAgent, maxTouchPoints } = navigator;
  return /iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 0);
}

/** Returns the function that posts a request to Python. Each reply tells if any child syncs. */
function startWorker(onSyncs) {
  const name = isIphoneOrIpad() ? "without-wasm-gc" : "";
  const worker = new Worker(addressOf("pocket/worker.js"), { type: "module", name });
  const waiting = new Map();
  let lastId = 0;
  worker.onerror = () => fail("failed");
  worker.onmessage = ({ data: { id, reply, standing, progress, failure } }) => {
    if (failure) {
      console.error(failure);
      fail("failed");
    } else if (reply) {
      const { syncs, unsent } = JSON.parse(standing) ?? {};
      if (unsent) noteUnsent(site, unsent);
      if (syncs) onSyncs();
      waiting.get(id)(JSON.parse(reply));
      waiting.delete(id);
    } else showProgress(progress);
  };
  // WebKit freezes a page that is left, and its worker's transaction would hold the store for good.
  window.addEventListener("pagehide", () => worker.terminate());
  window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  worker.postMessage(settings);
  return (request) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      worker.postMessage({ id: lastId, request: JSON.stringify(request) });
    });
}

/** The screen that was stored with the last change. A link may be for another child. */
function storedView({ firstScreen }) {
  const view = firstScreen?.release === settings.release && JSON.parse(firstScreen.view);
  return view.screen && !location.hash ? { ...view, isStored: true } : null;
}

async function open() {
  if (!window.WebAssembly || !window.DecompressionStream) return fail("tooOld");
  const [state] = await Promise.all([
    new Store(site).state().catch(() => null),
    takeUpdate(site),
    findOfflineCopy(site),
  ]);
  if (!state) return fail("noStore");
  let syncs = false;
  const sync = new Sync(
    site,
    startWorker(() => {
      // A card's link may be pasted long after the start.
      if (!syncs && sync.app) keepOffline(site, sync.app, true);
      syncs = true;
    }),
  );
  if (scanned) return sync.once({ scanned }).then(goBack);
  const ask = (request) => sync.post(request);
  const stored = storedView(state);
  let firstReply = null;
  const post = (request) => {
    if (firstReply) return ask(request);
    firstReply = ask(request);
    // The child looks at the stored screen, and may tap it, while Python starts.
    return stored ? Promise.resolve(stored) : firstReply;
  };
  const catalogue = fetch(addressOf("catalogue.json")).then((response) => response.json());
  const app = await startBoard(document.getElementById("board"), { post, addressOf, catalogue });
  document.getElementById("waiting").classList.add("behind");
  const view = await firstReply;
  // The day may have changed since, and what is due with it.
  if (app.view === stored && !app.busy) {
    if (view.error) app.tell(view.error);
    else app.show(view);
  }
  hideProgress();
  keepOffline(site, app, syncs);
  sync.begin(app);
}

open().catch((error) => {
  console.error(error);
  fail("failed");
});
