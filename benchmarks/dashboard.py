"""The class page's tables against pandas reading the same files, and a child's moves meanwhile."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event

import pandas as pd
from playwright.sync_api import sync_playwright
from trainer_app.records.answers.progress_cache import clear_cache, store_progress
from trainer_app.records.upkeep.missing import find_missing, start_copies

from benchmarks.harness import Child, Server, launch_chromium, percentile, sign_in_teacher
from exercises.play.simulated import SimulatedPupil
from exercises.randomness import Stream
from exercises.tutor.needs import form_groups, needs
from trainer_app.demo import invent_history
from trainer_app.records.answers.progress import progress_of
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.class_tables import class_tables
from trainer_app.reports.frames import load_class
from trainer_app.server.collector import collect_less_often


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def invent(root: Path, number: int, answers: int) -> None:
    folder = Folder(root)
    pupil = add_pupil(folder, Pupil("", f"Simulated {number}"))
    invent_history(folder, pupil, SimulatedPupil(Stream(number), habit="forgot_carry"), answers)


def tables(folder: Folder) -> object:
    """The check for lost rows, which heads every page, and the tables of Today and Pupils."""
    pupils = all_pupils(folder)
    find_missing(folder, pupils)
    data = load_class(folder, pupils)
    form_groups({pupil: needs(learner) for pupil, learner in data.learners.items()})
    return class_tables(data, times.now().date())


def cache_without_last_rows(root: Path, rows: int) -> None:
    """As if each child had answered `rows` more questions since the cache was stored."""
    folder, whole = Folder(root), {path: path.read_bytes() for path in root.glob("answers/*.csv")}
    clear_cache(folder)
    for path, raw in whole.items():
        lines = raw.splitlines(keepends=True)
        path.write_bytes(b"".join(lines[: len(lines) - rows]))
        store_progress(folder, path.stem, progress_of(folder, path.stem))
        path.write_bytes(raw)


def measure(root: Path, answers: int) -> None:
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(invent, [root] * 30, range(30), [answers] * 30))
    files, folder = list(root.glob("answers/*.csv")), Folder(root)
    start_copies(folder)

    def compare(name: str, aim: int, work: Callable[[], object]) -> None:
        """In turns with pandas, so that both meet the same load."""
        pairs = [
            (seconds(lambda: [pd.read_csv(file, sep=";") for file in files]), seconds(work))
            for _ in range(3)
        ]
        read, taken = map(median, zip(*pairs, strict=True))
        print(f"{name}: {taken:.2f} s, pandas {read:.2f} s, ratio {taken / read:.1f} (≤ {aim})")

    print(f"30 × {answers}")
    compare("a start with no cache", 20, lambda: tables(Folder(root)))
    for name, rows in (("a start", 0), ("a start, each file 130 rows longer", 130)):
        cache_without_last_rows(root, rows)
        compare(name, 4, lambda: tables(Folder(root)))
    tables(folder)
    compare("warm", 5, lambda: tables(folder))
    clear_cache(folder)


def moves_until(child: Child, stop: Event, most: int) -> list[float]:
    taken: list[float] = []
    while len(taken) < most and not stop.wait(0.05):
        if child.view.get("end", True):
            child.send("start")
        move, start = child.next_move(), time.perf_counter()
        child.move(**move)
        taken.append(1000 * (time.perf_counter() - start))
    return taken


def taps_meanwhile(root: Path) -> None:
    folder, stop = Folder(root), Event()
    with Server(root) as server, sync_playwright() as playwright, ThreadPoolExecutor() as pool:
        page = launch_chromium(playwright).new_page()
        child = Child(server.port, link_of(folder, all_pupils(folder)[0].id))
        alone = moves_until(child, stop, 100)
        meanwhile = pool.submit(moves_until, child, stop, 1000)
        sign_in_teacher(page, server.url, "a simulated teacher")
        page.locator(".st-key-cards").wait_for(timeout=60_000)
        stop.set()
        for name, taken in (("alone", alone), ("during a cold class page", meanwhile.result())):
            print(
                f"a move {name}: median {median(taken):.1f} ms, 95th {percentile(taken, 95):.1f} ms"
            )


if __name__ == "__main__":
    collect_less_often()  # As the server does, once it has started.
    with TemporaryDirectory() as directory:
        for answers in (600, 6000):
            measure(Path(directory, str(answers)), answers)
        taps_meanwhile(Path(directory, "6000"))
