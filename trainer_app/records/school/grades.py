"""What the teacher has decided for each pupil's report card, term by term."""

import json
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date

from exercises.messages import YamsError
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.school.school_year import Period, term_starts
from trainer_app.records.school.settings import Settings, settle_terms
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
        """The id holds no day, so moving a term's first day loses nothing."""
        return f"{self.year}-{self.number}"


def term_of(period: Period, settings: Settings, today: date) -> Term:
    """Return the term in which the period ends."""
    day = max(min(period.last or today, today), _EARLIEST)
    starts = term_starts(settings, day)
    return Term(starts[0].year, sum(start <= day for start in starts), len(starts))


def all_decisions(folder: Folder) -> dict[str, dict[str, Decision]]:
    """Return every decision, by pupil's id and then by term."""
    found: dict[str, dict[str, Decision]] = {}
    for pupil_id, term, *cells in folder.rows("SELECT * FROM grades"):
        found.setdefault(pupil_id, {})[term] = _decision(*cells)
    return found


def decision_of(folder: Folder, pupil_id: str, term: str) -> Decision:
    query = "SELECT grades, comment FROM grades WHERE pupil = ? AND term = ?"
    return next((_decision(*row) for row in folder.rows(query, pupil_id, term)), Decision())


def change_grades(folder: Folder, pupil_id: str, term: str, changes: Mapping[str, str]) -> None:
    """Change these skills alone. An empty grade brings the suggested one back."""
    with folder.writing():
        stored = decision_of(folder, get_pupil(folder, pupil_id).id, term)
        grades = {skill: grade for skill, grade in {**stored.grades, **changes}.items() if grade}
        settle_terms(folder, folder)
        store_decision(folder, pupil_id, term, Decision(grades, stored.comment))


def change_comment(
    folder: Folder, pupil_id: str, term: str, text: str, known: Collection[str] = ()
) -> None:
    """Replace the stored comment only if it is among those `known` to the writer."""
    comment = _cleaned(text)
    if len(comment) > LONGEST_COMMENT:
        raise YamsError("card.comment_long", length=len(comment), limit=LONGEST_COMMENT)
    with folder.writing():
        stored = decision_of(folder, get_pupil(folder, pupil_id).id, term)
        if stored.comment not in ("", comment, *known, *map(_cleaned, known)):
            raise YamsError("card.comment_changed", comment=stored.comment)
        settle_terms(folder, folder)
        store_decision(folder, pupil_id, term, Decision(stored.grades, comment))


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


def _decision(grades: str, comment: str) -> Decision:
    table = json.loads(grades)
    return Decision({skill: CHOICES[CHOICES.index(one)] for skill, one in table.items()}, comment)


def _cleaned(text: str) -> str:
    """Return the text as one paragraph, with nothing that cannot be printed."""
    comment = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(one for one in comment if unicodedata.category(one) not in ("Cc", "Cs"))
