"""Read all the records and list what is wrong with them. Nothing is changed."""

import json
from collections.abc import Iterable
from datetime import date, datetime
from pathlib import Path

from exercises.messages import Message, YamsError, say
from trainer_app.records.answers.progress import progress_of
from trainer_app.records.games.choices import read_belongings
from trainer_app.records.games.finished_games import DAMAGE, read_games, summary_of
from trainer_app.records.school.assignments import all_assignments
from trainer_app.records.school.batches import all_batches
from trainer_app.records.school.challenges import challenges_of
from trainer_app.records.school.grades import all_decisions
from trainer_app.records.school.pupils import Pupil, all_pupils, pupils_by_id
from trainer_app.records.school.rule_sets import house_rule_files, read_house_rules
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError, Store
from trainer_app.records.upkeep.compacting import waits_to_compact

NEEDS_REBUILDING = ("error.store_missing", "error.store_damaged")


def find_problems(folder: Folder) -> list[Message]:
    try:
        require_sound(folder)
        read_everything(folder)
        problems = _doubled(folder)
        for pupil in all_pupils(folder):
            problems += clock_problems(pupil, progress_of(folder, pupil.id).days)
        if unswept(folder):
            problems.append(say("problem.unswept"))
        elif waits_to_compact(folder):
            problems.append(say("problem.uncompacted"))
    except StorageError as error:
        return [error.message]
    for path in house_rule_files(folder):
        try:
            read_house_rules(folder, path)
        except YamsError as error:
            problems.append(error.message)
    return problems + [
        say("problem.conflict", file=path.name) for path in conflicted_copies(folder)
    ]


def needs_rebuilding(folder: Folder) -> bool:
    try:
        require_sound(folder)
        read_everything(folder)
    except StorageError as error:
        if error.message.key in NEEDS_REBUILDING:
            return True
        raise
    return False


def require_sound(folder: Store, check: str = "integrity_check") -> None:
    if folder.value(f"PRAGMA {check}(1)") != "ok" or folder.rows("PRAGMA foreign_key_check"):
        raise StorageError("error.store_damaged")


def read_everything(folder: Folder) -> None:
    """The tables' own checks cannot tell whether a time, or a cell of JSON, can be read."""
    with folder.connected() as db:
        try:
            ids = set(pupils_by_id(folder))
            for read in (read_settings, all_assignments, all_batches, all_decisions):
                read(folder)
            challenges_of(folder, ids)
            for pupil_id in ids:
                read_games(folder, pupil_id)
                read_belongings(folder, pupil_id)
            for [text] in db.execute("SELECT record FROM games"):
                summary_of(json.loads(text))
            for [time] in db.execute("SELECT time FROM answers"):
                if not datetime.fromisoformat(time).tzinfo:
                    raise ValueError(time)
            list(map(date.fromisoformat, folder.column("SELECT day FROM corrections")))
        except DAMAGE as error:
            raise StorageError("error.store_damaged") from error


def clock_problems(pupil: Pupil, days: Iterable[int]) -> list[Message]:
    """`days` are those of the pupil's answers, as ordinals."""
    believable = times.believable_days()
    wrong = [date.fromordinal(day) for day in days if day not in believable]
    return [say("problem.clock", name=pupil.name, day=str(min(wrong)))] if wrong else []


def conflicted_copies(folder: Folder) -> list[Path]:
    """A sync tool leaves one when two computers have changed the store."""
    return sorted(set(folder.root.glob("*yams*.sqlite3")) - {folder.path})


def unswept(folder: Folder) -> list[str]:
    """The ids of erased pupils whose rows or files have yet to be cleared away."""
    return folder.column("SELECT pupil FROM histories WHERE pupil NOT IN (SELECT id FROM pupils)")


def _doubled(folder: Folder) -> list[Message]:
    """An earlier release could give one file's answers to two pupils."""
    rows = folder.rows(
        "SELECT names, count(*) FROM (SELECT group_concat(name, ', ') AS names FROM answers a"
        " JOIN pupils p ON p.id = pupil GROUP BY a.id HAVING count(*) > 1) GROUP BY names"
    )
    return [say("problem.shared_answers", names=names, count=count) for names, count in rows]
