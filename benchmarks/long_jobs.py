"""A child's moves while the teacher's long jobs run, in the server and from the command line."""

import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import YAMS, Child, Server, launch_chromium, percentile, sign_in_teacher
from benchmarks.large_class import fill_with_copies
from trainer_app.language.translation import words_in
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.kept_backups import keep_daily_backup

MOST_MOVES = 5000
PATIENCE_MS = 300_000


def moves_until(child: Child, stop: Event) -> list[float]:
    taken: list[float] = []
    while len(taken) < MOST_MOVES and not stop.wait(0.03):
        if child.view.get("end", True):
            child.send("start")
        move, start = child.next_move(), time.perf_counter()
        assert "error" not in child.move(**move)
        taken.append(1000 * (time.perf_counter() - start))
    return taken


def meanwhile(name: str, child: Child, job: Callable[[], object]) -> None:
    with ThreadPoolExecutor(1) as pool:
        moves, start = pool.submit(moves_until, child, stop := Event()), time.perf_counter()
        try:
            job()
        finally:
            stop.set()
        lasted, taken = time.perf_counter() - start, moves.result()
    print(
        f"{name} ({lasted:.1f} s): median {median(taken):.0f} ms, "
        f"95th {percentile(taken, 95):.0f} ms, slowest {max(taken):.0f} ms (≤ 100)",
        flush=True,
    )


def erase_on_the_page(page: Page, url: str, name: str) -> Callable[[], None]:
    """The form is filled in first, and the job is the last click."""
    words = words_in("fr")
    page.goto(f"{url}/teacher-pupils?tab=settings")
    page.get_by_text(words("pupils.erasing"), exact=True).first.click()
    page.get_by_role("button", name=name, exact=True).last.click()
    page.get_by_text(words("data.erase_sure", who=name)).click()
    button = page.get_by_role("button", name=words("data.erase"), exact=True, disabled=False)
    button.wait_for()

    def erase() -> None:
        button.click()
        page.get_by_text(words("data.erased")).wait_for(timeout=PATIENCE_MS)

    return erase


def main(scratch: Path) -> None:
    fill_with_copies(folder := Folder(scratch / "data"), 30, 6000, histories=6)
    folder.run("DELETE FROM settings")  # A simulated class gets no daily backup.
    pupils = all_pupils(folder)
    player = add_pupil(folder, Pupil("", "Simulated", pupils[0].class_name, coach=False))
    keep_daily_backup(folder)

    def command(*words: object) -> Callable[[], object]:
        line = [*YAMS, *map(str, words), "--data", str(folder.root)]
        return partial(subprocess.run, line, check=True, capture_output=True)

    with Server(folder.root) as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        child = Child(server.port, link_of(folder, player.id))

        def download(file: str) -> Callable[[], None]:
            def fetch() -> None:
                query = urlencode({"of": player.class_name})
                assert page.request.get(f"{server.url}/yams/teacher/{file}?{query}", timeout=0).ok

            return fetch

        def first_page() -> None:
            sign_in_teacher(page, server.url, "a simulated teacher")
            page.locator(".st-key-panels").wait_for(timeout=PATIENCE_MS)

        child.send("start")
        child.finish_game()
        meanwhile("nothing", child, lambda: time.sleep(5))
        meanwhile("the first teacher's page", child, first_page)
        for file in ("backup.zip", "answers.csv", "all.xlsx"):
            meanwhile(f"downloading {file}", child, download(file))
        meanwhile("erasing on the page", child, erase_on_the_page(page, server.url, pupils[0].name))
        meanwhile("yams backup", child, command("backup", "-o", scratch / "backup.zip"))
        meanwhile("yams pupil erase", child, command("pupil", "erase", pupils[1].id, "--yes"))
        both = pupils[2].id, pupils[3].id
        meanwhile("yams pupil merge", child, command("pupil", "merge", *both, "--yes"))


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
