"""What the two links hold (docs/data.md), read as untrusted input.

A field that this release does not know is passed over, so a later one may add optional fields.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from hashlib import sha256
from typing import Any, TypeVar

from exercises.messages import YamsError
from exercises.play.fluency import CheckTime
from exercises.questions.levels import Switch
from exercises.questions.skills import Skill
from exercises.rewards.doors import EVERY_DOOR, NO_DOOR, Door
from exercises.tutor.facts import TABLES, Fact, fact
from exercises.yams.rule_file import BadRulesError, rules_from_table
from exercises.yams.rules import Rules
from trainer_app.content import levels, shipped_rules
from trainer_app.language.translation import languages
from trainer_app.records.homework.routines import Routine, read_routine
from trainer_app.records.links.packing import Table, unpack
from trainer_app.records.school.assignments import TASK_TOPICS, Assignment, Task
from trainer_app.records.school.challenges import Challenge
from trainer_app.records.school.comfort import from_initials
from trainer_app.records.school.methods import Methods, methods_named
from trainer_app.records.school.pupils import PUPIL_ID, Pupil, checked

T = TypeVar("T")
TAG_LENGTH = 6
FACT_SIGNS = {"+": Skill.ADDITION_FACTS, "x": Skill.MULTIPLICATION_FACTS}
MOST_SESSIONS = 100
# A later release may have a longer journey.
MOST_STAGES = 1000
# It becomes the name of a file.
_RULES_ID = re.compile(r"[^./\\:][^/\\:]{0,59}")


@dataclass(frozen=True)
class ChildLink:
    # In milliseconds since 1970.
    made: int
    pupil: Pupil
    tags: set[str]
    weakest: list[Fact]
    house_rules: Rules | None
    # How many of the journey's stages, from the first, the child has passed at school.
    stages_passed: int
    routine: Routine | None = None
    # The buttons that the child's home screen has gained at school.
    doors: Door = NO_DOOR


@dataclass(frozen=True)
class HomeworkLink:
    """Tags stand wherever pupils' ids would."""

    made: int
    tags: set[str]
    work: list[Assignment]
    challenges: list[Challenge]
    # The last go that the school knows of, for a pupil who is given another.
    last_goes: dict[str, str]
    house_rules: dict[str, Rules]
    routines: dict[str, Routine] = field(default_factory=dict)
    methods: Methods = frozenset()


def tag_of(pupil_id: str) -> str:
    """Lets a device find its own child in a link that the whole class reads, and names nobody."""
    return sha256(pupil_id.encode()).hexdigest()[:TAG_LENGTH]


def tags_of(pupil: Pupil) -> list[str]:
    return [tag_of(one) for one in (pupil.id, *pupil.other_ids)]


@lru_cache(maxsize=64)
def read_link(fragment: str) -> ChildLink | HomeworkLink:
    table = unpack(fragment)
    try:
        is_child = _known(table["kind"], ("child", "homework")) == "child"
        return _child(table) if is_child else _homework(table)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError) as error:
        raise YamsError("error.link_damaged") from error
    except BadRulesError as error:
        raise YamsError("error.link_newer") from error


def read_pupil(table: Table) -> Pupil:
    read_aloud, switches = table.get("read_aloud"), table.get("switches", {})
    pupil = Pupil(
        id=_matching(table["id"], PUPIL_ID),
        name=_typed(table["name"], str),
        level=_known(table["level"], levels()),
        language=_known(table["language"], languages()),
        picture=_typed(table.get("picture", ""), str),
        rules=_matching(table["rules_id"], _RULES_ID) if table.get("rules_id") else "",
        changed_switches={
            Switch(_known(name, list(Switch))): _typed(on, bool) for name, on in switches.items()
        },
        read_aloud=None if read_aloud is None else _typed(read_aloud, bool),
        coach=_typed(table.get("coach", True), bool),
        check_time=CheckTime(_known(table.get("time", CheckTime.USUAL.value), list(CheckTime))),
        comfort=from_initials(_typed(table.get("comfort", ""), str)),
    )
    return checked(pupil)


def _child(table: Table) -> ChildLink:
    pupil = read_pupil(table)
    weakest = [
        fact(FACT_SIGNS[sign], _among(first, TABLES), _among(second, TABLES))
        for sign, first, second in table.get("weakest", [])
    ]
    tags = {tag_of(pupil.id), *_tags(table.get("also", ""))}
    house_rules = read_sent_rules(table) if "rules" in table else None
    made, passed = _typed(table["made"], int), _among(table.get("stage", 0), range(MOST_STAGES))
    routine = read_routine(table["routine"]) if "routine" in table else None
    doors = Door(_typed(table.get("doors", 0), int) & EVERY_DOOR.value)
    return ChildLink(made, pupil, tags, weakest, house_rules, passed, routine, doors)


def _homework(table: Table) -> HomeworkLink:
    tags = _tags(table["class"])

    def whose(part: Table) -> list[str]:
        return [tags[place] for place in part["for"]] if "for" in part else tags

    challenges = table.get("challenges", [])
    return HomeworkLink(
        made=_typed(table["made"], int),
        tags=set(tags),
        work=[read_assignment(part, whose(part)) for part in table.get("work", [])],
        challenges=[read_challenge(part, whose(part)) for part in challenges],
        last_goes={tag: _typed(go, str) for tag, go in table.get("after", {}).items()},
        house_rules={
            tag: rules
            for part in table.get("house_rules", [])
            for rules in [read_sent_rules(part)]
            for tag in whose(part)
        },
        methods=methods_named(_typed(table.get("methods", []), list)),
        routines={
            tag: routine
            for part in table.get("routines", [])
            for routine in [read_routine(part["routine"])]
            for tag in whose(part)
        },
    )


def read_assignment(part: Table, pupils: list[str]) -> Assignment:
    tasks = [
        Task(
            _among(task["count"], range(1, MOST_SESSIONS + 1)),
            _known(task.get("topic", ""), TASK_TOPICS),
        )
        for task in part["tasks"]
    ]
    return Assignment("", pupils, tasks, _time(part["since"]), _day(part["due"]))


def read_challenge(part: Table, pupils: list[str]) -> Challenge:
    key, seed = _matching(part["id"], PUPIL_ID), _matching(part["seed"], re.compile(r"\w+"))
    return Challenge(key, _time(part["time"]), seed, _rules(part), pupils, pupils)


def _rules(part: Table) -> Rules:
    rules_id = _matching(part["rules_id"], _RULES_ID)
    return rules_from_table(part["rules"], rules_id, rules_id)


def read_sent_rules(part: Table) -> Rules:
    if part["rules_id"] in shipped_rules():
        raise ValueError(part["rules_id"])
    return _rules(part)


def _tags(text: Any) -> list[str]:
    return [_typed(text, str)[at : at + TAG_LENGTH] for at in range(0, len(text), TAG_LENGTH)]


def _time(text: str) -> datetime:
    _day(text[:10])
    return datetime.fromisoformat(text).astimezone()


def _day(text: str) -> date:
    day = date.fromisoformat(text)
    _among(day.year, range(2000, 2200))
    return day


def _typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _among(value: Any, numbers: range) -> int:
    if _typed(value, int) not in numbers:
        raise ValueError(value)
    return int(value)


def _matching(value: Any, pattern: re.Pattern[str]) -> str:
    if not pattern.fullmatch(value) or not value.isprintable():
        raise ValueError(value)
    return str(value)


def _known(value: Any, names: Collection[str]) -> str:
    """The checksum was right, so a name unknown here is one that a later release has added."""
    if _typed(value, str) not in names:
        raise YamsError("error.link_newer")
    return str(value)
