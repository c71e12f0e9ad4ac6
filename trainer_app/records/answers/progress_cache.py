"""`cache/progress/`: each pupil's progress, so that a start need not read every answer again.

An entry only ever saves time. It counts for as long as the answers file starts with the bytes that
it was derived from, and one that is damaged, or was written by other code, is passed over.
"""

import hashlib
import json
import sys
import time
import zlib
from dataclasses import astuple
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any

import exercises
from exercises.messages import Message
from exercises.questions.calculations import Calculation, Operation
from exercises.questions.skills import SKILL_NAMED, Skill
from exercises.tutor.facts import FACT_SKILLS, Fact, facts_in
from exercises.tutor.learner import Evidence, Learner, Verdict
from exercises.tutor.mastery import Estimate, Mastery, Node
from trainer_app.records.answers.answer_files import PROGRESS_CACHE, Mark, answers_path, cache_path
from trainer_app.records.answers.derived import FirstTries, Mistake, Progress
from trainer_app.records.storage.folder import Folder, signature

# About 130 rows, which are read in two milliseconds.
WORTH_STORING_BYTES = 20_000
# No file has it, so the answers file's content is checked, whatever its date says.
_NO_SIGNATURE = (-1, 0, 0)
# A long column holds places in its list, as hexadecimal bytes where they fit.
_SKILLS, _VERDICTS = list(Skill), list(Verdict)
_FACTS = [None, *(fact for skill in FACT_SKILLS for fact in facts_in(skill))]
_FACT_OF_CELLS = {tuple(fact): fact for fact in _FACTS if fact}
# Calling an enum or a named tuple is slow enough to show in the `dashboard` benchmark.
_OPERATION_NAMED = {operation.value: operation for operation in Operation}
_DICE = Evidence._fields.index("dice")


def cached_progress(folder: Folder, pupil_id: str) -> Progress | None:
    path = cache_path(folder, pupil_id)
    try:
        version, _, content = zlib.decompress(path.read_bytes()).partition(b"\n")
        if version != code_version():
            return None
        progress = _read_progress(json.loads(content))
    except (OSError, zlib.error, ValueError, LookupError, TypeError):
        return None
    folder.memory["stored", path] = signature(path), progress.lineage, _length(progress)
    return progress


def is_worth_storing(folder: Folder, pupil_id: str) -> bool:
    """Whether the cache would leave a start many rows to read."""
    path, answers = cache_path(folder, pupil_id), answers_path(folder, pupil_id)
    progress, now = folder.memory.get(("progress", answers)), signature(answers)
    if not progress or not now:
        return False
    stored, lineage, length = folder.memory.get(("stored", path), (None, None, 0))
    is_usable = stored == signature(path) and lineage is progress.lineage and length <= now[0]
    return now[0] - (length if is_usable else 0) >= WORTH_STORING_BYTES


def store_progress(folder: Folder, pupil_id: str, progress: Progress) -> None:
    """Not flushed, as a tap would wait for that: zlib's checksum tells a torn file."""
    path = cache_path(folder, pupil_id)
    content = json.dumps(_written_progress(progress), separators=(",", ":")).encode()
    packed = zlib.compress(code_version() + b"\n" + content, 1)
    with folder.writing():
        now = signature(answers_path(folder, pupil_id))
        # The pupil may have been erased meanwhile.
        if now and progress.mark and now == progress.mark.signature:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(packed)
            folder.memory["stored", path] = signature(path), progress.lineage, _length(progress)


def clear_cache(folder: Folder) -> None:
    for path in list(folder.root.glob(f"{PROGRESS_CACHE}/*")):
        folder.delete(path)


@cache
def code_version() -> bytes:
    """Of the code that derives progress, and of the time zone in which it reads a bare time."""
    digest = hashlib.sha256(repr((time.timezone, time.tzname)).encode())
    records = Path(__file__).parents[1]
    sources = [records.parent / "files.py", *Path(exercises.__file__).parent.rglob("*.py")]
    for package in ("answers", "spreadsheets", "storage"):
        sources += records.glob(f"{package}/*.py")
    for source in sorted(sources):
        digest.update(source.read_bytes())
    return digest.hexdigest().encode()


def _length(progress: Progress) -> int:
    return progress.mark.length if progress.mark else 0


def _written_progress(progress: Progress) -> dict[str, object]:
    learner, (days, skills, facts, ms, verdicts, topics) = progress.learner, progress.tries
    kinds = {kind: place for place, kind in enumerate(dict.fromkeys(topics))}
    return {
        "mark": progress.mark and astuple(progress.mark)[1:],
        "tries": [
            days,
            _places(skills, _SKILLS),
            _places(facts, _FACTS),
            ms,
            _places(verdicts, _VERDICTS),
            [kinds[kind] for kind in topics],
        ],
        "topics": list(kinds),
        "mistakes": progress.mistakes,
        "problems": [(problem.key, problem.values) for problem in progress.problems],
        "stars": learner.stars,
        "corrections": learner.corrections,
        "worked": list(learner.worked.items()),
        "is_guessing": learner.is_guessing,
        "has_just_worked": learner.has_just_worked,
        "topics_at": learner.topics_at,
        "facts_at": learner.facts_at,
        "recent": list(learner.recent),
        "last_asked": learner.last_asked,
        "answers_seen_at": list(learner.answers_seen_at.items()),
        "mastery": _written_mastery(learner.mastery),
        "rewarded": _written_mastery(learner.rewarded),
        "first_checks": learner.first_checks,
    }


def _written_mastery(mastery: Mastery) -> tuple[object, object]:
    estimates = [(node, astuple(estimate)) for node, estimate in mastery.estimates.items()]
    return estimates, sorted(mastery.ever_mastered)


def _read_progress(table: dict[str, Any]) -> Progress:
    days, skills, facts, ms, verdicts, topics = table["tries"]
    kinds = list(map(sys.intern, table["topics"]))
    return Progress(
        Mark(_NO_SIGNATURE, *table["mark"]),
        _read_learner(table),
        FirstTries(
            days,
            [_SKILLS[place] for place in bytes.fromhex(skills)],
            [_FACTS[place] for place in bytes.fromhex(facts)],
            ms,
            [_VERDICTS[place] for place in bytes.fromhex(verdicts)],
            [kinds[place] for place in topics],
        ),
        tuple(map(tuple.__new__, repeat(Mistake), table["mistakes"])),
        tuple(Message(key, values) for key, values in table["problems"]),
    )


def _read_learner(table: dict[str, Any]) -> Learner:
    learner = Learner()
    learner.stars, learner.corrections = table["stars"], table["corrections"]
    learner.worked.update(dict(table["worked"]))
    learner.is_guessing, learner.has_just_worked = table["is_guessing"], table["has_just_worked"]
    learner.topics_at, learner.facts_at = table["topics_at"], table["facts_at"]
    learner.recent.extend(map(_evidence, table["recent"]))
    learner.last_asked = table["last_asked"] and _asked(table["last_asked"])
    learner.answers_seen_at = {_asked(asked): at for asked, at in table["answers_seen_at"]}
    learner.mastery, learner.rewarded = _mastery(*table["mastery"]), _mastery(*table["rewarded"])
    learner.first_checks = {
        check: tuple(map(_evidence, tries)) for check, tries in table["first_checks"].items()
    }
    return learner


def _mastery(estimates: list[Any], ever_mastered: list[Any]) -> Mastery:
    mastery = Mastery()
    mastery.estimates = {_node(node): Estimate(*own) for node, own in estimates}
    mastery.ever_mastered = set(map(_fact, ever_mastered))
    return mastery


def _places(column: list[Any], possible: list[Any]) -> str:
    places = {value: place for place, value in enumerate(possible)}
    return bytes([places[value] for value in column]).hex()


def _evidence(cells: list[Any]) -> Evidence:
    cells[0], cells[1] = SKILL_NAMED[cells[0]], cells[1] and _calculation(cells[1])
    cells[_DICE] = tuple(cells[_DICE])
    return tuple.__new__(Evidence, cells)


def _calculation(cells: list[Any]) -> Calculation:
    return tuple.__new__(Calculation, (_OPERATION_NAMED[cells[0]], tuple(cells[1])))


def _fact(cells: list[Any]) -> Fact:
    return _FACT_OF_CELLS[tuple(cells)]


def _asked(cells: list[Any]) -> Fact | Calculation:
    return _fact(cells) if len(cells) == len(Fact._fields) else _calculation(cells)


def _node(cells: str | list[Any]) -> Node:
    if isinstance(cells, str):
        return SKILL_NAMED.get(cells, cells)
    return _fact(cells) if len(cells) == len(Fact._fields) else (SKILL_NAMED[cells[0]], cells[1])
