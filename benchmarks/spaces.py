"""One server with many spaces: a thousand at rest, then forty in use while a teacher prints."""

import argparse
import asyncio
import gc
import os
import resource
import shutil
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import psutil

from benchmarks.harness import Child, Server, percentile
from benchmarks.large_class import fill_with_copies
from benchmarks.load import LOAD_MS, PAUSE_SECONDS, Outcome, button_presses, play
from benchmarks.tap_timing import plain_button
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school import access
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.spaces.accounts import add_account
from trainer_app.records.spaces.directory import Directory, open_directory
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import random_id
from trainer_app.server.upkeep import FIRST_TIDY_SECONDS

PUPILS = 25


def new_space(directory: Directory, name: str, pupils: int, answers: int) -> Folder:
    space = add_account(directory, name, "a simulated teacher").space
    with closing(Folder(directory.place_of(space))) as folder:
        fill_with_copies(folder, pupils, answers, histories=6)
        folder.run("DELETE FROM settings")  # A simulated class gets no daily backup.
    return folder


def copies(model: Folder, root: Path, count: int) -> list[Folder]:
    directory = open_directory(root, may_create=True)
    spaces = [random_id("s", 9) for _ in range(count)]
    directory.add("teachers", [(space, space, space, "") for space in spaces])
    return [Folder(shutil.copytree(model.root, directory.place_of(space))) for space in spaces]


def at_rest(root: Path, seconds: float) -> tuple[float, float, float]:
    """The quickest of three starts, then the megabytes once started and at most in `seconds`."""
    starts = []
    for is_last in (False, False, True):
        start = time.perf_counter()
        with Server(root) as server:
            starts.append(time.perf_counter() - start)
            most = started = server.megabytes_with_workers
            while is_last and time.perf_counter() - start < seconds:
                most = max(most, server.megabytes_with_workers)
                time.sleep(0.1)
    return min(starts), started, most


def compare_at_rest(model: Folder, scratch: Path, spaces: int, seconds: float) -> None:
    figures = []
    for count in (1, spaces):
        copies(model, root := scratch / f"{count} at rest", count)
        figures.append(found := at_rest(root, seconds))
        shutil.rmtree(root)
        print("{} at rest: starts in {:.2f} s with {:.0f} MB, at most {:.0f}".format(count, *found))
    ratios = ", ".join(f"{many / one:.2f}" for one, many in zip(*figures, strict=True))
    print(f"ratios: {ratios} (≤ 1.5)", flush=True)


def ready_to_play(port: int, folders: list[Folder], spread: int) -> list[Child]:
    children: list[Child] = []
    for folder in folders:
        for pupil in all_pupils(folder):
            child = Child(port, access.link_of(folder, pupil.id))
            child.send("start")
            # Each is at another point of a game, so that some games end during the run.
            for _ in range(len(children) % spread):
                child.move(**child.next_move())
            child.connection.close()
            children.append(child)
    return children


async def crowd(
    server: Server, spaces: list[list[Child]], teacher: Child, sheets: str, moves: int
) -> tuple[list[Outcome], list[float], float]:
    """What each space's children did, the seconds of each printing, and the most megabytes."""
    outcomes, printings, most = [Outcome() for _ in spaces], list[float](), 0.0
    turns = [
        (child, own) for children, own in zip(spaces, outcomes, strict=True) for child in children
    ]
    playing = asyncio.gather(
        *(play(child, server.port, moves, PAUSE_SECONDS, own) for child, own in turns)
    )

    def keep_printing() -> None:
        while not playing.done():
            start = time.perf_counter()
            status, pdf = teacher.request("GET", sheets)
            assert (status, pdf[:4]) == (200, b"%PDF"), pdf[:2000]
            printings.append(time.perf_counter() - start)

    printing = asyncio.ensure_future(asyncio.to_thread(keep_printing))
    while not printing.done():
        most = max(most, await asyncio.to_thread(lambda: server.megabytes_with_workers))
        await asyncio.sleep(0.25)
    await asyncio.gather(playing, printing)
    return outcomes, printings, most


def under_load(model: Folder, scratch: Path, options: argparse.Namespace) -> None:
    spaces, moves, sheets = options.in_use, options.moves, options.sheets
    folders = copies(model, root := scratch / "in use", spaces)
    printer = new_space(open_directory(root), "printer", sheets, 50)
    query = urlencode({"of": all_pupils(printer)[0].class_name})
    with plain_button(scratch) as app:
        button = asyncio.run(button_presses(app.port, 2 * moves))
    with Server(root) as server:
        children = ready_to_play(server.port, folders, options.spread)
        teacher = Child(server.port)
        teacher.cookie = f"yams={access.sign_in_teacher(printer, '')}"
        teacher.connection.close()
        teacher.connection.timeout = 600
        by_space = [children[at : at + PUPILS] for at in range(0, len(children), PUPILS)]
        os.sync()  # The copies that were just made would slow each flush.
        gc.disable()  # The children's own pauses would pass for the server's.
        before = sum(psutil.Process(server.process.pid).cpu_times()[:2])
        outcomes, printings, megabytes = asyncio.run(
            crowd(server, by_space, teacher, f"/yams/teacher/sheets.pdf?{query}", moves)
        )
        seconds = sum(psutil.Process(server.process.pid).cpu_times()[:2]) - before
    for folder, outcome in zip(folders, outcomes, strict=True):
        for pupil, typed in outcome.typed.items():
            assert [row.answer for row in read_answers(folder, pupil) if row.ms == LOAD_MS] == typed
    taken = [ms for outcome in outcomes for ms in outcome.move_ms]
    print(f"plain button: median {median(button):.1f} ms, 95th {percentile(button, 95):.1f} ms")
    print(
        f"{len(children)} children in {spaces} spaces: median {median(taken):.1f} ms, 95th "
        f"{percentile(taken, 95):.1f} ms, slowest {max(taken):.0f} ms, "
        f"{1000 * seconds / len(taken):.2f} ms of the server's processor for each move\n"
        f"{sheets} sheets, printed {len(printings)} times: {max(printings):.0f} s at most\n"
        f"with the workers: {megabytes:.0f} MB at most (< 1000)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--at-rest", type=int, default=1000, help="spaces; 0 leaves this part out")
    parser.add_argument("--watch", type=float, default=FIRST_TIDY_SECONDS + 30, help="seconds")
    parser.add_argument("--in-use", type=int, default=40, help="spaces; 0 leaves this part out")
    parser.add_argument("--moves", type=int, default=20, help="for each child")
    parser.add_argument("--spread", type=int, default=45, help="most moves before the measure")
    parser.add_argument("--sheets", type=int, default=400)
    parser.add_argument("--answers", type=int, default=200, help="in each pupil's history")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with TemporaryDirectory() as place:
        scratch = Path(place)
        models = open_directory(scratch / "models", may_create=True)
        model = new_space(models, "model", PUPILS, options.answers)
        if options.at_rest:
            compare_at_rest(model, scratch, options.at_rest, options.watch)
        if options.in_use:
            under_load(model, scratch, options)


if __name__ == "__main__":
    main()
