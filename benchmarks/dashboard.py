"""Today's figures for a class, against pandas reading the same pupils' CSV files."""

import time
from collections.abc import Callable
from datetime import date
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.large_class import fill_with_copies, write_format_1
from exercises.tutor.groups import groups_to_help
from trainer_app.collector import collect_less_often
from trainer_app.records.games.work_done import this_week
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.times import WEEK
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.changes import stamp_of_class
from trainer_app.records.upkeep.opening import catch_up, open_folder
from trainer_app.records.upkeep.restoring import restore_backup
from trainer_app.reports.class_tables import missed_facts
from trainer_app.reports.frames import load_class


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def today(folder: Folder, since: date | None) -> None:
    """All that the page reads and works out: the groups, the homework and the missed facts."""
    catch_up(folder)
    pupils = all_pupils(folder)
    ids = [pupil.id for pupil in pupils]
    stamp_of_class(folder, ids)
    data = load_class(folder, pupils, since)
    groups_to_help(data.learners)
    this_week(folder, ids, times.now().date())
    missed_facts(data.tries)


def compare(name: str, root: Path, work: Callable[[], object]) -> None:
    """In turns with pandas, so that both meet the same load."""
    files = list(root.glob("answers/*.csv"))
    pairs = [
        (seconds(lambda: [pd.read_csv(file, sep=";") for file in files]), seconds(work))
        for _ in range(5)
    ]
    read, taken = map(median, zip(*pairs, strict=True))
    print(f"{name}: {taken:.2f} s, pandas {read:.2f} s, ratio {taken / read:.1f}", flush=True)


def main(scratch: Path) -> None:
    source, upgraded, restored = (scratch / name for name in ("source", "upgraded", "restored"))
    fill_with_copies(folder := Folder(source), 30, 6000, histories=10)
    write_format_1(folder, upgraded)
    day, backup = times.now().date(), make_backup(folder)
    open_folder(upgraded)
    restore_backup(Folder(restored), read_backup(backup, ""))
    month = date.fromordinal(day.toordinal() - 29)
    for root in (upgraded, restored):
        everyone = [pupil.id for pupil in all_pupils(Folder(root))]
        assign(Folder(root), everyone, [Task(2)], day + WEEK, day - WEEK)
    compare("the first page after an upgrade (≤ 3)", source, lambda: today(Folder(upgraded), month))
    compare("the first page after a restore (≤ 3)", source, lambda: today(Folder(restored), month))
    compare("the same, for all time", source, lambda: today(Folder(restored), None))
    today(warm := Folder(restored), month)
    compare("a later page", source, lambda: today(warm, month))


if __name__ == "__main__":
    collect_less_often()  # The server does so, once it has started.
    with TemporaryDirectory() as directory:
        main(Path(directory))
