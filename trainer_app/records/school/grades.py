"""What the teacher has decided for each pupil's report card, term by term."""

import json
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from exercises.messages import YamsError
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.school.school_year import Period, term_starts
from trainer_app.records.school.settings import Settings
from trainer_app.records.storage.folder import Folder

GRADES = ("not_reached", "partly_reached", "reached", "exceeded")
NOT_ASSESSED = "not_assessed"
CHOICES = (*GRADES, NOT_ASSESSED)
LONGEST_COMMENT = 500
_EARLIEST = date(2000, 1, 1)


@dataclass(frozen=True)
class Decision:
    """`grades` is by skill. A skill that is not there has the suggested grade."""

    grades: dict[str, str] = field(default_factory=dict)
    comment: str = ""


@dataclass(frozen=True)
class Term:
    """`year` is that of the school year's first day, and `count` its number of terms."""

    year: int
    number: int
    count: int

    @property
    def id(self) -> str:
        """With no day in it, so that moving a term's first day loses nothing."""
        return f"{self.year}-{self.number}"


def term_of(period: Period, settings: Settings, today: date) -> Term:
    """The one in which the period ends."""
    day = max(min(period.last or today, today), _EARLIEST)
    starts = term_starts(settings, day)
    return Term(starts[0].year, sum(start <= day for start in starts), len(starts))


def all_decisions(folder: Folder) -> dict[str, dict[str, Decision]]:
    """By pupil's id, then by term."""
    found: dict[str, dict[str, Decision]] = {}
    for pupil_id, term, *cells in folder.rows("SELECT * FROM grades"):
        found.setdefault(pupil_id, {})[term] = _decision(*cells)
    return found


def decision_of(folder: Folder, pupil_id: str, term: str) -> Decision:
    query = "SELECT grades, comment FROM grades WHERE pupil = ? AND term = ?"
    return next((_decision(*row) for row in folder.rows(query, pupil_id, term)), Decision())


def decide(
    folder: Folder, pupil_id: str, term: str, before: Decision, after: Decision, seen: str = ""
) -> None:
    """Store only what differs from `before`, so that a colleague's other changes stay.

    A comment that a colleague has written since is replaced only if it is the one `seen`.
    """
    with folder.writing():
        stored = decision_of(folder, get_pupil(folder, pupil_id).id, term)
        skills = {**stored.grades, **after.grades}
        grades = {
            skill: grade
            for skill in skills
            if (grade := (stored if _is_same(before, after, skill) else after).grades.get(skill))
        }
        comment = stored.comment if after.comment == before.comment else _cleaned(after.comment)
        if stored.comment not in ("", before.comment, comment, seen):
            raise YamsError("card.comment_changed", comment=stored.comment)
        store_decision(folder, pupil_id, term, Decision(grades, comment))


def store_decision(folder: Folder, pupil_id: str, term: str, decision: Decision) -> None:
    folder.run("DELETE FROM grades WHERE pupil = ? AND term = ?", pupil_id, term)
    if decision != Decision():
        folder.add("grades", [(pupil_id, term, json.dumps(decision.grades), decision.comment)])


def join_decisions(folder: Folder, pupil_id: str, others: Mapping[str, Decision]) -> None:
    """Where both have a grade, the pupil's own stays. Both comments are kept."""
    for term, given in others.items():
        own = decision_of(folder, pupil_id, term)
        added = "" if given.comment in own.comment else given.comment
        comment = f"{own.comment} {added}".strip()
        store_decision(folder, pupil_id, term, Decision(given.grades | own.grades, comment))


def _is_same(before: Decision, after: Decision, skill: str) -> bool:
    return before.grades.get(skill) == after.grades.get(skill)


def _decision(grades: str, comment: str) -> Decision:
    table = json.loads(grades)
    return Decision({skill: CHOICES[CHOICES.index(one)] for skill, one in table.items()}, comment)


def _cleaned(text: str) -> str:
    """One paragraph, with nothing that cannot be printed."""
    comment = " ".join(unicodedata.normalize("NFC", text).split())
    if len(comment) > LONGEST_COMMENT:
        raise YamsError("card.comment_long", length=len(comment), limit=LONGEST_COMMENT)
    return "".join(one for one in comment if unicodedata.category(one) not in ("Cc", "Cs"))
