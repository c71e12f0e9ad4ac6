"""What follows from a pupil's answers. It is stored block by block, so only the last few are read.

A change drops the blocks that it outdates in its own transaction, and they are derived again
afterwards. A reader goes on from the last block, so what it gets is always true of the answers.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from exercises.questions.calculations import parse_calculation
from exercises.questions.question import Kind
from exercises.questions.skills import SKILL_NAMED, Skill, skill_of
from exercises.topics.topic import Topic
from exercises.tutor.facts import Fact, fact_of
from exercises.tutor.learner import Evidence, Learner, Verdict
from exercises.yams.dice import Dice
from trainer_app.records.answers.pickling import DamagedBlockError, packed, unpacked
from trainer_app.records.answers.rows import PAPER, Row, select_rows
from trainer_app.records.storage.folder import Folder

# Raise this when the same answers come to give another result: a test says when they do.
VERSION = 4
BLOCK = 50
# Besides the last block, one in so many keeps the learner, to go back to when answers come late.
MILESTONE = 10
_FACE = re.compile("[0-9]{1,2}")
_BLOCKS = f"FROM progress WHERE pupil = ? AND version = {VERSION}"

# Its day, skill, fact, thinking time, verdict and topics' ids. A wrong one that was no guess then
# has the row's error, dice, question, box, answer and expected answer, and any other has None.
FirstTry = tuple[int, str, str | None, int, str, str, tuple[Any, ...] | None]


@dataclass
class Progress:
    """What the answers say, up to `last_id`. Once it is shared, only copies of it are changed."""

    learner: Learner = field(default_factory=Learner)
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    # These are the days that have a first try, as ordinals.
    days: set[int] = field(default_factory=set)
    count: int = 0
    last_id: str = ""

    def copy(self) -> "Progress":
        parts = self.learner.copy(), self.verdicts.copy(), self.days.copy()
        return Progress(*parts, self.count, self.last_id)

    def observe(self, rows: list[Row]) -> list[FirstTry]:
        tries: list[FirstTry] = []
        for row, answer in zip(rows, evidence_of(rows), strict=True):
            self.count, self.last_id = self.count + 1, row.id
            if verdict := self.learner.observe(answer):
                self.verdicts[verdict] += 1
                self.days.add(answer.day)
                shown = row.error, row.dice, row.question, row.box, row.answer, row.expected
                fact = _name_of(answer.calculation and fact_of(answer.calculation))
                if answer.calculation and answer.is_division_fact:
                    fact = str(answer.calculation.left_side)
                judged = answer.ms, verdict.value, _ids_of(answer.topics)
                mistake = shown if verdict is Verdict.WRONG else None
                tries.append((answer.day, answer.skill.value, fact, *judged, mistake))
        return tries


def learner_of(folder: Folder, pupil_id: str) -> Learner:
    return progress_of(folder, pupil_id).learner


def progress_of(folder: Folder, pupil_id: str) -> Progress:
    def compute() -> Progress:
        earlier, known = folder.recalled(key)
        goes_on = known and earlier[0] == stamp[0] and known.last_id <= (stamp[1] or "")
        progress: Progress = known.copy() if goes_on else _stored(folder, pupil_id)
        progress.observe(select_rows(folder, pupil_id, "id > ?", progress.last_id))
        return progress

    with folder.reading():
        key, stamp = ("progress", pupil_id), _stamp(folder, pupil_id)
        return folder.remembered(key, stamp, compute)


def first_tries(folder: Folder, pupil_id: str, first_day: int, last_day: int) -> list[FirstTry]:
    """Only the blocks that reach into these days are read."""

    def latest() -> list[FirstTry]:
        progress = _stored(folder, pupil_id)
        if progress.last_id != end:
            raise DamagedBlockError
        tries = progress.observe(select_rows(folder, pupil_id, "id > ?", end))
        folder.remembered(("progress", pupil_id), stamp, lambda: progress)
        return tries

    with folder.reading():
        stamp, end = _stamp(folder, pupil_id), _last_block(folder, pupil_id)
        query = f"SELECT tries {_BLOCKS} AND last_day >= ? AND first_day <= ? ORDER BY last_id"
        try:
            blocks = [*map(unpacked, folder.column(query, pupil_id, first_day, last_day))]
            blocks.append(folder.remembered(("tries", pupil_id), (stamp, end), latest))
        except DamagedBlockError:
            blocks = [Progress().observe(select_rows(folder, pupil_id))]
    return [one for block in blocks for one in block if first_day <= one[0] <= last_day]


def pupils_behind(folder: Folder) -> list[str]:
    """Those with a full block of answers that is not stored."""
    stored = f"SELECT coalesce(max(last_id), '') {_BLOCKS.replace('?', 'p.id')}"
    later = f"SELECT 1 FROM answers WHERE pupil = p.id AND id > ({stored})"
    return folder.column(f"SELECT id FROM pupils p WHERE ({later} LIMIT 1 OFFSET {BLOCK - 1})")


def store_progress(folder: Folder, pupil_id: str) -> None:
    """Store each full block that is missing. The slow part holds no lock."""
    with folder.reading():
        seen = _stamp(folder, pupil_id)[0], _last_block(folder, pupil_id)
        after = "SELECT 1 FROM answers WHERE pupil = ? AND id > ? LIMIT 1 OFFSET ?"
        if not folder.value(after, pupil_id, seen[1], BLOCK - 1):
            return
        progress = _stored(folder, pupil_id)
        rows = select_rows(folder, pupil_id, "id > ?", progress.last_id)
    blocks = [(pupil_id, *block) for block in _blocks(progress, rows)]
    with folder.writing(is_flushed=False):
        if seen == (_stamp(folder, pupil_id)[0], _last_block(folder, pupil_id)):
            folder.run("DELETE FROM progress WHERE pupil = ? AND version <> ?", pupil_id, VERSION)
            older = "pupil = ? AND last_id = ? AND NOT is_milestone"
            folder.run(f"UPDATE progress SET state = NULL WHERE {older}", pupil_id, seen[1])
            folder.add("progress", blocks, "REPLACE")


def forget_progress(folder: Folder, pupil_id: str, from_id: str) -> None:
    """Go back to the last block before this id that still has its learner."""
    kept = f"SELECT coalesce(max(last_id), '') {_BLOCKS} AND last_id < ? AND state NOTNULL"
    folder.run(
        f"DELETE FROM progress WHERE pupil = ? AND last_id > ({kept})", pupil_id, pupil_id, from_id
    )
    folder.run("UPDATE histories SET answers_stamp = random() WHERE pupil = ?", pupil_id)


def _blocks(progress: Progress, rows: list[Row]) -> Iterator[tuple[object, ...]]:
    for end in range(BLOCK, len(rows) + 1, BLOCK):
        tries = progress.observe(rows[end - BLOCK : end])
        days = [one[0] for one in tries] or [0]
        is_milestone = progress.count % (BLOCK * MILESTONE) == 0
        state = packed(vars(progress)) if is_milestone or end + BLOCK > len(rows) else None
        yield progress.last_id, VERSION, min(days), max(days), is_milestone, packed(tries), state


def _stored(folder: Folder, pupil_id: str) -> Progress:
    """With no block, or a damaged one, progress starts from nothing."""
    state = folder.value(f"SELECT state {_BLOCKS} ORDER BY last_id DESC LIMIT 1", pupil_id)
    try:
        return Progress(**unpacked(state)) if state else Progress()
    except DamagedBlockError:
        return Progress()


def _last_block(folder: Folder, pupil_id: str) -> str:
    return folder.value(f"SELECT max(last_id) {_BLOCKS}", pupil_id) or ""


def _stamp(folder: Folder, pupil_id: str) -> tuple[int | None, str | None]:
    last = "SELECT max(id) FROM answers WHERE pupil = h.pupil"
    query = f"SELECT answers_stamp, ({last}) FROM histories h WHERE pupil = ?"
    return next(iter(folder.rows(query, pupil_id)), (None, None))


@cache
def _name_of(fact: Fact | None) -> str | None:
    """A plain string, which a stored block can hold."""
    return str(fact.calculation.left_side) if fact else None


@cache
def _ids_of(topics: tuple[Topic, ...]) -> str:
    return " ".join(topic.id for topic in topics)


def evidence_of(rows: Iterable[Row]) -> Iterable[Evidence]:
    again, first_check, problem = Kind.AGAIN, Kind.FIRST_CHECK, Kind.PROBLEM
    for row in rows:
        calculation = parse_calculation(row.question)
        cells = (
            SKILL_NAMED.get(row.skill) or (skill_of(calculation) if calculation else Skill.RULES),
            calculation,
            row.answer,
            row.correct == 1,
            row.attempt,
            row.help,
            row.error,
            row.ms,
            row.time.toordinal(),
            row.level,
            dice_of(row.dice),
            row.time.timestamp(),
            row.kind == again,
            row.mode == PAPER,
            row.game if row.kind == first_check else "",
            row.kind == problem,
        )
        yield tuple.__new__(Evidence, cells)  # Twice as quick as `Evidence(*cells)`.


@lru_cache(maxsize=16384)
def dice_of(cell: str) -> Dice:
    return tuple(map(int, _FACE.findall(cell)[:10]))
