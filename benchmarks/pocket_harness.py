"""A child who plays in the pocket edition's own worker, and its store as files on disk."""

import base64
import json
import shutil
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page, Playwright

from benchmarks.harness import Child, View, chromium_path
from trainer_app.content import shipped_rules
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.rows import Row
from trainer_app.records.storage.folder import Folder

PATIENCE_MS = 120_000

# `ask` posts to the page's worker as the board does, and keeps the reply from the board.
_EAVESDROP = """
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    window.worker = this;
    let answered;
    this.addEventListener("message", (event) => {
      if (event.data.id !== "test") return;
      event.stopImmediatePropagation();
      answered(event.data.reply);
    });
    window.ask = (request) => new Promise((resolve) => {
      answered = resolve;
      this.postMessage({id: "test", request});
    });
  }
};"""
_OPEN = """
  const done = (request) => new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const opening = indexedDB.open(`yams ${new URL(".", location).pathname}`, 1);
  opening.onupgradeneeded = () =>
    ["state", "pieces"].map((name) => opening.result.createObjectStore(name));
  const database = await done(opening);
  const transaction = database.transaction(["state", "pieces"], "readwrite");
  const [states, pieces] = ["state", "pieces"].map((name) => transaction.objectStore(name));
  database.close();"""
_READ = f"""async () => {{ {_OPEN}
  const asked = [states.get("state"), pieces.getAllKeys(), pieces.getAll()];
  const [state, keys, contents] = await Promise.all(asked.map(done));
  const text = (bytes) => btoa(String.fromCharCode(...bytes));
  return {{state, pieces: keys.map((key, place) => [...key, text(contents[place])])}};
}}"""
_WRITE = f"""async (store) => {{ {_OPEN}
  states.put(store.state, "state");
  for (const [path, number, text] of store.pieces)
    pieces.put(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)), [path, number]);
  await done(transaction);
}}"""


def lasting_browser(playwright: Playwright, profile: Path) -> BrowserContext:
    """With its store on disk. An ordinary test context keeps it in memory."""
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium_path()
    )
    context.set_default_timeout(PATIENCE_MS)
    return context


def wait_for_python(page: Page) -> None:
    page.locator(".table main > *").first.wait_for(state="attached", timeout=PATIENCE_MS)
    page.get_by_test_id("waiting").wait_for(state="hidden", timeout=PATIENCE_MS)


def wait_until_kept_offline(page: Page) -> None:
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def read_store(page: Page) -> dict[str, Any]:
    """As it is in IndexedDB, read without the site's code. The pieces are in base 64."""
    return dict(page.evaluate(_READ))


def write_store(page: Page, site: str, store: dict[str, Any]) -> None:
    page.goto(f"{site}licences.txt")
    page.evaluate(_WRITE, store)


def stored_folder(page: Page, root: Path) -> Folder:
    shutil.rmtree(root, ignore_errors=True)
    for path, _, text in read_store(page)["pieces"]:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        with (root / path).open("ab") as file:
            file.write(base64.b64decode(text))
    return Folder(root, is_shared=False)


class PocketChild(Child):
    """One tab. Its requests go to the worker, past the board."""

    def __init__(self, page: Page, site: str) -> None:
        self.page, self.rules, self.view = page, shipped_rules()["yams"], {}
        page.add_init_script(_EAVESDROP)
        page.goto(site)
        wait_for_python(page)
        self.send("resume")

    def send(self, action: str, **fields: object) -> View:
        request = json.dumps({"action": action, **fields})
        reply: View = json.loads(self.page.evaluate("request => ask(request)", request))
        if "screen" in reply:
            self.view = reply
        return reply

    def enrol(self) -> View:
        return self.send("add", name="Simulated", level="ce1", language="en")

    def rows(self, scratch: Path) -> list[Row]:
        """The answers as they are stored now."""
        return read_answers(stored_folder(self.page, scratch), self.view["pupil"]["id"])
