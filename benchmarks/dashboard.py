"""The class page's tables against pandas reading the same files, and a child's moves meanwhile."""

import gc
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event

import pandas as pd
from playwright.sync_api import sync_playwright

from benchmarks.harness import Child, Server, launch_chromium, percentile, sign_in_teacher
from exercises.play.simulated import SimulatedPupil
from exercises.randomness import Stream
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.demo import invent_history
from trainer_app.reports.class_tables import class_tables
from trainer_app.reports.frames import load_class


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return median(once() for _ in range(3))


def invent(root: Path, number: int, answers: int) -> None:
    folder = Folder(root)
    pupil = add_pupil(folder, Pupil("", f"Simulated {number}"))
    invent_history(folder, pupil, SimulatedPupil(Stream(number), habit="forgot_carry"), answers)


def tables(folder: Folder) -> object:
    return class_tables(load_class(folder, all_pupils(folder)), times.now().date())


def measure(root: Path, answers: int) -> tuple[float, float]:
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(invent, [root] * 30, range(30), [answers] * 30))
    files, folder = list(root.glob("answers/*.csv")), Folder(root)
    read = seconds(lambda: [pd.read_csv(file, sep=";") for file in files])
    cold = seconds(lambda: tables(Folder(root)))
    tables(folder)
    warm = seconds(lambda: tables(folder))
    print(
        f"30 × {answers}: pandas {read:.2f} s; warm {warm:.2f} s, ratio {warm / read:.1f} (≤ 5); "
        f"cold {cold:.2f} s, ratio {cold / read:.1f} (≤ 20)"
    )
    return warm, cold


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
        page.get_by_role("table").wait_for(timeout=60_000)
        stop.set()
        for name, taken in (("alone", alone), ("during a cold class page", meanwhile.result())):
            print(
                f"a move {name}: median {median(taken):.1f} ms, 95th {percentile(taken, 95):.1f} ms"
            )


if __name__ == "__main__":
    gc.freeze()  # As the server does, once it has started.
    with TemporaryDirectory() as directory:
        small, large = (measure(Path(directory, str(n)), n) for n in (600, 6000))
        print(f"10 × the rows: warm × {large[0] / small[0]:.1f}, cold × {large[1] / small[1]:.1f}")
        taps_meanwhile(Path(directory, "6000"))
