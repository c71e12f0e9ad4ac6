"""Whole commands for a class with 6,000 answers each, against the same class with 600."""

import json
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.harness import YAMS
from benchmarks.large_class import fill_with_copies
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.work import held_ids, move_work
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage.folder import Folder

PUPILS, NEW, RUNS = 25, 100, 3
SIZES = (600, 6000)


def seconds(*arguments: object) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run([*YAMS, *map(str, arguments)], check=True, capture_output=True, text=True)
    return time.perf_counter() - start, done.stdout


def prepare(place: Path, answers: int) -> None:
    """Each hand-in file has a pupil's whole history. One school lacks its last answers, and the
    other lacks answers from before its own last ones, as when a child also plays in class."""
    fill_with_copies(folder := Folder(place / "whole"), PUPILS, answers, histories=8)
    for pupil in all_pupils(folder):
        (place / f"{pupil.id}.txt").write_bytes(hand_in_file(folder, pupil))
    for name, later in (("behind", 0), ("late", 50)):
        school = Folder(shutil.copytree(folder.root, place / name))
        for pupil in all_pupils(school):
            rows = read_answers(school, pupil.id)[::-1][later : later + NEW]
            games = {row.game for row in rows}
            ids = [one for one in held_ids(school, pupil.id) if one.partition(".")[0] in games]
            with school.writing():
                move_work(school, pupil.id, None, [*ids, *(row.id for row in rows)])
                school.run("DELETE FROM taken")


def report(place: Path) -> float:
    return seconds("report", "--data", place / "whole")[0]


def sheets(place: Path) -> float:
    return seconds("worksheet", "--all-pupils", "-o", place / "a.pdf", "--data", place / "whole")[0]


def hand_ins(school: str) -> Callable[[Path], float]:
    def merge(place: Path) -> float:
        shutil.rmtree(place / "copy", ignore_errors=True)
        copy = shutil.copytree(place / school, place / "copy")
        taken, said = seconds("merge", *place.glob("*.txt"), "--json", "--data", copy)
        assert json.loads(said)["added"] == PUPILS * NEW
        return taken

    return merge


JOBS = {
    "yams report (≤ 2)": report,
    "personal sheets (≤ 2)": sheets,
    "25 hand-in files (≤ 5)": hand_ins("behind"),
    "the same, with answers that come late (≤ 5)": hand_ins("late"),
}

if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        places = [Path(directory, str(size)) for size in SIZES]
        for place, size in zip(places, SIZES, strict=True):
            prepare(place, size)
        for name, job in JOBS.items():
            runs = [list(map(job, places)) for _ in range(RUNS)]
            small, large = map(median, zip(*runs, strict=True))
            print(f"{name}: {small:.2f} s, then {large:.2f} s, ratio {large / small:.1f}")
