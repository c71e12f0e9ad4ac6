"""From a pupil's link to their first screen on a slow tablet, against a plain Streamlit button."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import Server, View, launch_chromium
from benchmarks.tap_timing import plain_button
from trainer_app.board_files import activity_scripts
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder

SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
CPU_SLOWED = 4
HOME_SCREEN = "[data-testid=new-game]"


class SlowTablet:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.urls: dict[str, str] = {}
        self.sizes: dict[str, float] = {}
        tools = page.context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
        tools.on("Network.requestWillBeSent", self._on_request)
        tools.on("Network.loadingFinished", self._on_end)

    def _on_request(self, event: View) -> None:
        self.urls[event["requestId"]] = event["request"]["url"]

    def _on_end(self, event: View) -> None:
        self.sizes[event["requestId"]] = event["encodedDataLength"]

    def visit(self, name: str, url: str, selector: str) -> float:
        """Print what it took to see `selector`, and return the seconds."""
        self.page.goto("about:blank")
        self.sizes.clear()
        start = time.perf_counter()
        self.page.goto(url, wait_until="commit")
        self.page.locator(selector).wait_for(timeout=120_000)
        seconds = time.perf_counter() - start
        self.page.wait_for_timeout(2000)  # The screen's pictures count too.
        scripts = tuple(activity_scripts())
        later = sum(size for one, size in self.sizes.items() if self.urls[one].endswith(scripts))
        first = sum(self.sizes.values()) - later
        print(f"{name}: {seconds:.2f} s, {first / 1000:.0f} kB, then {later / 1000:.0f} kB")
        return seconds


def main(scratch: Path) -> None:
    folder = Folder(scratch / "data")
    link = link_of(folder, add_pupil(folder, Pupil("", "Simulated")).id)
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        with plain_button(scratch) as app, browser.new_page() as page:
            baseline = SlowTablet(page).visit("plain button", app.url, "button:has-text('Tap')")
        with Server(folder.root) as server, browser.new_page() as page:
            tablet = SlowTablet(page)
            first = tablet.visit("light page (aim: 250 kB)", server.url + link, HOME_SCREEN)
            again = tablet.visit("light page, again", server.url + link, HOME_SCREEN)
    print(f"ratio {first / baseline:.2f} (aim: 0.2 at most), and {again / baseline:.2f} again")


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
