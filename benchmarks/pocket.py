"""The pocket edition's download, start and taps, against bare Pyodide and the light page."""

import base64
import gzip
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path
from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from benchmarks.harness import Server
from benchmarks.pocket_harness import (
    PocketChild,
    lasting_browser,
    wait_for_python,
    wait_until_kept_offline,
)
from benchmarks.static_host import StaticHost
from benchmarks.tap_timing import board_taps
from exercises.play.simulated import SimulatedPupil
from exercises.randomness import Stream
from trainer_app.demo import invent_history
from trainer_app.pocket.packing.pyodide import pyodide_files
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup

STARTS, TAPS, A_YEAR = 3, 18, 6000

_BARE_PAGE = """<script>
window.started = new Promise((resolve) => {
  new Worker("bare.mjs", {type: "module"}).onmessage = () => resolve(performance.now());
});
</script>"""
_BARE_WORKER = """import {loadPyodide} from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
# A child who taps "new game" as soon as it shows. The times count from the page's request.
_EAGER_CHILD = """window.started = (async () => {
  const shown = async (name) => {
    for (;;) {
      const root = document.getElementById("board")?.shadowRoot;
      const control = root?.querySelector(`[data-testid=${name}]:enabled`);
      if (control) return control;
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  };
  const newGame = await shown("new-game");
  const home = performance.now();
  newGame.click();
  await shown("roll");
  return [home, performance.now()];
})();"""


def bare_site(folder: Path) -> Path:
    folder.mkdir()
    for name, content in pyodide_files(user_cache_path("yams", appauthor=False)).items():
        (folder / name).write_bytes(content)
    (folder / "index.html").write_text(_BARE_PAGE)
    (folder / "bare.mjs").write_text(_BARE_WORKER)
    return folder


def bare_start(context: BrowserContext, url: str) -> float:
    with context.new_page() as page:
        page.goto(url)
        return float(page.evaluate("started"))


def pocket_start(context: BrowserContext, url: str) -> list[float]:
    """The times to the home screen and to the first roll. It leaves no game open."""
    with context.new_page() as page:
        page.add_init_script(_EAGER_CHILD)
        child = PocketChild(page, url)
        times = list(page.evaluate("started"))
        child.send("stop", game=child.send("resume")["game"])
        return times


def device(playwright: Playwright, host: StaticHost, folder: Folder) -> BrowserContext:
    """A browser that has visited the site once, and holds the folder's one pupil."""
    context = lasting_browser(playwright, folder.root.with_suffix(".profile"))
    with context.new_page() as page:
        child = PocketChild(page, host.url)
        copy = base64.b64encode(make_backup(folder)).decode()
        assert "error" not in child.send("load-copy", name="copy.zip", base64=copy)
        if pupils := child.send("resume").get("pupils"):
            child.send("pick", pupil=pupils[0]["id"])
        wait_until_kept_offline(page)
    return context


def print_download(host: StaticHost) -> None:
    paths = [host.folder / (path or "index.html") for path in set(host.asked)]
    contents = [path.read_bytes() for path in paths if path.is_file()]
    packed = sum(min(len(content), len(gzip.compress(content))) for content in contents)
    print(f"first visit: {packed / 1e6:.2f} MB compressed (aim: 8 at most), ", end="")
    print(f"{sum(map(len, contents)) / 1e6:.2f} MB from a host that compresses nothing")


def print_starts(devices: dict[str, BrowserContext], url: str, bare_url: str) -> None:
    bare, times = list[float](), {who: list[list[float]]() for who in devices}
    first = next(iter(devices.values()))
    bare_start(first, bare_url)  # Its files too are in the browser's cache from now on.
    for _ in range(STARTS):
        bare.append(bare_start(first, bare_url))
        for who, context in devices.items():
            times[who].append(pocket_start(context, url))
    print(f"bare Pyodide: {(baseline := median(bare)):.0f} ms")
    for who, runs in times.items():
        home, roll = map(median, zip(*runs, strict=True))
        print(f"{who}: home {home:.0f} ms, ratio {home / baseline:.2f} (aim: 0.25); ", end="")
        print(f"roll {roll:.0f} ms, ratio {roll / baseline:.2f} (aim: 1.25)", flush=True)


def print_taps(context: BrowserContext, url: str, folder: Folder, link: str) -> None:
    with Server(folder.root) as server, context.new_page() as light, context.new_page() as pocket:
        light.goto(server.url + link)
        pocket.goto(url)
        wait_for_python(pocket)
        times = {light: list[float](), pocket: list[float]()}
        for page in [light, pocket] * 3:
            page.bring_to_front()
            times[page] += board_taps(page, TAPS // 3)
        baseline, tap = map(median, times.values())
        print(f"a tap: light page {baseline:.1f} ms, pocket {tap:.1f} ms, ", end="")
        print(f"ratio {tap / baseline:.2f} (aim: 1.5)", flush=True)


def main(site: Path, scratch: Path) -> None:
    folders = {"a new pupil": Folder(scratch / "new"), "a year": Folder(scratch / "year")}
    pupils = {who: add_pupil(folder, Pupil("", "Simulated")) for who, folder in folders.items()}
    invent_history(folders["a year"], pupils["a year"], SimulatedPupil(Stream("year")), A_YEAR)
    bare_host = StaticHost(bare_site(scratch / "bare"))
    with sync_playwright() as playwright, StaticHost(site) as host, bare_host:
        devices = {who: device(playwright, host, folder) for who, folder in folders.items()}
        print_download(host)
        print_starts(devices, host.url, bare_host.url)
        for who, folder in folders.items():
            print(f"{who}, ", end="")
            print_taps(devices[who], host.url, folder, link_of(folder, pupils[who].id))


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(sys.argv[1]), Path(directory))
