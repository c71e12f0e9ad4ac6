"""Commands, the teacher's pages and downloads, and the child's screens, on classes of two sizes.

`python -m benchmarks.everything restore "page work"` times the baselines, and the rows whose names
hold one of these texts. A page comes with all its tabs. `--classes DIR` keeps the classes there,
for the next run.
"""

import compileall
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import YAMS, Child, Process, Server, launch_chromium, sign_in_teacher
from benchmarks.page_runs import PageRuns
from benchmarks.prepared_class import PASSWORD, TEACHER, prepare
from benchmarks.tap_timing import plain_button
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.teacher.shell.menu import MENU, path_of

SMALL, YOUNG, LARGE = (5, 100), (30, 600), (30, 6000)
BASELINES = {
    "Python starts": "pass",
    "pandas reads the logs": "import glob, pandas\n"
    "for log in glob.glob('data/answers/*.csv'): pandas.read_csv(log, sep=';')",
    "pandas writes a workbook": "import glob, pandas\n"
    "logs = [pandas.read_csv(log, sep=';') for log in glob.glob('data/answers/*.csv')]\n"
    "pandas.concat(logs).to_excel('out.xlsx', index=False, engine='xlsxwriter')",
}
# Each row has a fresh copy of its folder as `data`, and the class's other files in `..`.
COMMANDS = {
    "--version": ("empty", "--version"),
    "topics": ("empty", "topics"),
    "diagnose": ("empty", "diagnose 503-128 425"),
    "pupil import": ("whole", "pupil import ../list.csv --class New"),
    "pupil list": ("whole", "pupil list"),
    "pupil export": ("whole", "pupil export {first} -o out.txt"),
    "pupil merge": ("whole", "pupil merge {first} {second} --yes"),
    "pupil erase": ("whole", "pupil erase {first} --yes"),
    "homework goal": ("whole", "homework goal --days 3"),
    "homework status": ("whole", "homework status"),
    "report": ("whole", "report"),
    "worksheet": ("whole", "worksheet --all-pupils -o out.pdf"),
    "merge": ("behind", "merge {hand_ins}"),
    "merge, of late answers": ("late", "merge {hand_ins}"),
    "backup": ("whole", "backup -o out.zip"),
    "restore": ("empty", "restore ../backup.zip --yes"),
    "restore, over the class": ("whole", "restore ../backup.zip --yes"),
    "restore --add": ("behind", "restore ../backup.zip --yes --add"),
    "check": ("whole", "check"),
    "pupil list, which upgrades": ("format-1", "pupil list"),
    "space add": ("root", "space add another --stdin"),
    "space list": ("root", "space list"),
    "space invite": ("root", "space invite"),
    "space password": ("root", f"space password {TEACHER} --stdin"),
    "space backup": ("root", "space backup -o copy"),
    "space erase": ("root", f"space erase {TEACHER} --yes"),
}
# With ten times the answers, these may take so many times as long.
GROWTH_AIMS = {"report": 2, "worksheet": 2, "merge": 5, "merge, of late answers": 5}
DOWNLOADS = ("list.csv", "answers.csv", "all.xlsx", "grades.xlsx", "grades.pdf", "report.pdf")
SCREENS = ("home", "parents", "progress", "journey", "shop", "album")
PATIENCE_MS = 300_000


class Timing(NamedTuple):
    seconds: float
    processor: float


Rows = Iterator[tuple[str, Timing]]
Filter = Callable[[str], bool]


def timed(work: Callable[[], object], server: Process | None = None, times: int = 1) -> Timing:
    """The processor time is that of the server and its workers, or else of the ended commands."""

    def used() -> float:
        if server is None:
            return float(sum(psutil.Process().cpu_times()[2:4]))
        total, own = 0.0, psutil.Process(server.process.pid)
        for process in (own, *own.children(recursive=True)):
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    before, start = used(), time.perf_counter()
    for _ in range(times):
        work()
    return Timing((time.perf_counter() - start) / times, (used() - before) / times)


def fresh_copy(place: Path, folder: str) -> Path:
    shutil.rmtree(place / "run", ignore_errors=True)
    return shutil.copytree(place / folder, place / "run" / "data")


def command(place: Path, folder: str, line: list[str]) -> Timing:
    """The median of three runs, or one run of a slow command."""
    runs: list[Timing] = []
    while len(runs) < 3 and all(one.seconds < 1 for one in runs[:1]):
        run = partial(subprocess.run, line, cwd=fresh_copy(place, folder).parent, text=True)
        runs.append(timed(partial(run, input=PASSWORD, check=True, capture_output=True)))
    return sorted(runs)[len(runs) // 2]


def commands(place: Path, is_wanted: Filter) -> Rows:
    first, second, *_ = (pupil.id for pupil in all_pupils(Folder(place / "whole")))
    hand_ins = " ".join(f"../hand-ins/{file.name}" for file in place.glob("hand-ins/*"))
    for name, code in BASELINES.items():
        if "workbook" not in name or is_wanted("download all.xlsx"):
            yield f"baseline: {name}", command(place, "whole", [sys.executable, "-c", code])
    for name, (folder, text) in COMMANDS.items():
        if is_wanted(f"yams {name}"):
            words = text.format(first=first, second=second, hand_ins=hand_ins).split()
            if name not in ("--version", "topics", "diagnose"):
                words += ["--spaces" if folder == "root" else "--data", "data"]
            yield f"yams {name}", command(place, folder, [*YAMS, *words])


def pages(page: Page, server: Server, is_wanted: Filter) -> Rows:
    """Every entry of the menu and every tab that it shows, at a first visit and at a second."""
    runs = PageRuns(page, PATIENCE_MS)

    def visit(action: Callable[[], object], app: Process = server) -> Timing:
        return timed(partial(runs.after, action), app)

    def sign_in() -> None:
        sign_in_teacher(page, None, PASSWORD)
        page.locator("[data-test-script-state=notRunning] h1").wait_for()

    with plain_button(server.data.parent) as plain:
        visit(partial(page.goto, plain.url), plain)
        yield "baseline: a plain page loads", visit(page.reload, plain)
        tap = partial(page.get_by_role("button", name="Tap").dispatch_event, "click")
        yield "baseline: a plain page's button", visit(tap, plain)
    yield "the sign-in form, until idle", visit(partial(page.goto, f"{server.url}/teacher"))
    yield "page today, once signed in", timed(sign_in, server)
    pupil = all_pupils(Folder(server.data))[0].id
    for name, path in (("today", "teacher"), ("pupil", f"{path_of('pupils')}?pupil={pupil}")):
        for again in ("", ", again") if is_wanted(f"page {name} loads") else ():
            yield f"page {name} loads{again}", visit(partial(page.goto, f"{server.url}/{path}"))
    for again in ("", ", again"):
        for place, name in enumerate(MENU):
            if is_wanted(f"page {name}"):
                link = page.locator(".st-key-menu a").nth(place)
                yield f"page {name}{again}", visit(partial(link.dispatch_event, "click"))
                for tab in page.get_by_role("tablist").first.get_by_role("tab").all()[1:]:
                    timing = visit(partial(tab.dispatch_event, "click"))
                    [tab_id] = parse_qs(urlsplit(page.url).query)["tab"]
                    yield f"page {name}: {tab_id}{again}", timing


def downloads(page: Page, server: Server, is_wanted: Filter) -> Rows:
    query = urlencode({"of": all_pupils(Folder(server.data))[0].class_name})

    def fetch(file: str) -> None:
        assert page.request.get(f"{server.url}/yams/teacher/{file}?{query}", timeout=0).ok

    for file in DOWNLOADS:
        if is_wanted(f"download {file}"):
            yield f"download {file}", timed(partial(fetch, file), server)


def screens(server: Server, is_wanted: Filter) -> Rows:
    """The server's reply alone: the first one for this child, then the mean of 50."""
    pupil = all_pupils(folder := Folder(server.data))[0]
    child = Child(server.port, link_of(folder, pupil.id), pupil.rules_id)

    def ask(action: str) -> None:
        assert "error" not in (reply := child.send(action)), reply

    def move() -> None:
        if child.view.get("end", True):
            ask("start")
        assert "error" not in child.move(**child.next_move())

    for name, work in ({one: partial(ask, one) for one in SCREENS} | {"move": move}).items():
        if is_wanted(f"child {name}"):
            yield f"child {name}", timed(work, server)
            yield f"child {name}, again", timed(work, server, 50)


def served(place: Path, is_wanted: Filter) -> Rows:
    teachers = [f"page {name}" for name in (*MENU, "today loads", "pupil loads")]
    with Server(fresh_copy(place, "whole")) as server:
        yield from screens(server, is_wanted)
        if any(map(is_wanted, teachers + [f"download {file}" for file in DOWNLOADS])):
            with sync_playwright() as playwright:
                page = launch_chromium(playwright).new_page()
                page.set_default_timeout(PATIENCE_MS)
                yield from pages(page, server, is_wanted)
                yield from downloads(page, server, is_wanted)


def main(classes: Path, texts: list[str]) -> None:
    def is_wanted(name: str) -> bool:
        return not texts or any(text in name for text in texts)

    def prepared(size: tuple[int, int]) -> Path:
        if not (place := classes / "{}x{}".format(*size)).exists():
            prepare(place, *size)
        return place

    for package in ("exercises", "trainer_app"):  # An installed copy has its bytecode.
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    print(f"{'ms, and ms of processor':36}", *(f"{f'{p} × {a}':>17}" for p, a in (SMALL, LARGE)))
    large: dict[str, Timing] = {}
    for rows in (commands, served):
        small = dict(rows(prepared(SMALL), is_wanted))
        for name, large[name] in rows(prepared(LARGE), is_wanted):
            figures = (*small[name], *large[name])
            print(f"{name:36}", *(f"{1000 * one:8.1f}" for one in figures), flush=True)
    aims = {f"yams {name}": aim for name, aim in GROWTH_AIMS.items() if is_wanted(f"yams {name}")}
    if aims:
        for name, young in commands(prepared(YOUNG), aims.__contains__):
            if name in aims:
                ratio = large[name].seconds / young.seconds
                print(f"{name}: {ratio:.1f} times as long as with 600 answers (≤ {aims[name]})")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="*")
    parser.add_argument("--classes", type=Path, metavar="DIR")
    options = parser.parse_args()
    with TemporaryDirectory() as directory:
        main((options.classes or Path(directory)).absolute(), options.texts)
