"""A tap on the board against a plain Streamlit button, and the server's memory over 100 games."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.harness import Child, Server, launch_chromium
from benchmarks.tap_timing import board_taps, button_taps
from exercises.play.simulated import SimulatedPupil
from exercises.randomness import Stream
from trainer_app.demo import invent_history
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder

TAPS = 50


def main(scratch: Path) -> None:
    folder = Folder(scratch / "data")
    links = {"a new pupil": link_of(folder, add_pupil(folder, Pupil("", "Simulated")).id)}
    veteran = add_pupil(folder, Pupil("", "Simulated veteran"))
    invent_history(folder, veteran, SimulatedPupil(Stream("veteran")), 20_000)
    links["20,000 answers"] = link_of(folder, veteran.id)
    with sync_playwright() as playwright, Server(folder.root) as server:
        browser = launch_chromium(playwright)
        baseline = median(button_taps(browser, scratch, TAPS))
        print(f"plain button: median {baseline:.1f} ms")
        for who, link in links.items():
            page = browser.new_page(viewport={"width": 1024, "height": 768})
            page.goto(server.url + link)
            times = board_taps(page, TAPS)
            print(
                f"board, {who}: median {median(times):.1f} ms, slowest {max(times):.1f} ms, "
                f"ratio {median(times) / baseline:.2f} (aim: 0.25 at most)"
            )
        child = Child(server.port, links["a new pupil"])
        for game in range(1, 101):
            child.send("start")
            child.finish_game()
            if game in (1, 10, 50, 100):
                page.reload()
                page.get_by_test_id("board").wait_for()
                print(f"server after {game} games: {server.megabytes:.1f} MB (aim: under 250)")


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
