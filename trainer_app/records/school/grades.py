"""`grades.json`: what the teacher has decided for each pupil's report card, term by term."""

import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import date

from exercises.messages import YamsError
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.school.school_year import Period, term_starts
from trainer_app.records.school.settings import Settings
from trainer_app.records.storage.folder import Folder, StorageError

GRADES_FILE = "grades.json"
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
    found = {}
    for pupil_id, terms in folder.read_json(GRADES_FILE).items():
        if not isinstance(terms, dict):
            raise StorageError("error.damaged_file", file=GRADES_FILE)
        found[pupil_id] = {term: _decision(stored) for term, stored in terms.items()}
    return found


def decision_of(folder: Folder, pupil_id: str, term: str) -> Decision:
    return all_decisions(folder).get(pupil_id, {}).get(term, Decision())


def decide(folder: Folder, pupil_id: str, term: str, before: Decision, after: Decision) -> None:
    """Store only what differs from `before`, so that a second tab's other changes stay."""
    with folder.editing_json(GRADES_FILE) as table:
        stored = decision_of(folder, get_pupil(folder, pupil_id).id, term)
        skills = {**stored.grades, **after.grades}
        grades = {
            skill: grade
            for skill in skills
            if (grade := (stored if _is_same(before, after, skill) else after).grades.get(skill))
        }
        comment = stored.comment if after.comment == before.comment else _cleaned(after.comment)
        terms = table.setdefault(pupil_id, {})
        terms[term] = asdict(Decision(grades, comment))
        if not grades and not comment:
            del terms[term]
        if not terms:
            del table[pupil_id]


def hand_over_grades(folder: Folder, successors: Mapping[str, str | None]) -> None:
    """Where both have a grade, the successor's stays. Both comments are kept."""
    with folder.editing_json(GRADES_FILE) as table:
        for pupil_id, heir in successors.items():
            table.pop(pupil_id, None)
            if heir is None:
                continue
            for term, given in all_decisions(folder).get(pupil_id, {}).items():
                own = decision_of(folder, heir, term)
                comment = " ".join(dict.fromkeys([own.comment, given.comment])).strip()
                joined = Decision(given.grades | own.grades, comment)
                table.setdefault(heir, {})[term] = asdict(joined)


def _is_same(before: Decision, after: Decision, skill: str) -> bool:
    return before.grades.get(skill) == after.grades.get(skill)


def _decision(stored: object) -> Decision:
    match stored:
        case {"grades": dict(grades), "comment": str(comment)} if all(
            grade in CHOICES for grade in grades.values()
        ):
            return Decision(grades, comment)
    raise StorageError("error.damaged_file", file=GRADES_FILE)


def _cleaned(text: str) -> str:
    """One paragraph, with nothing that cannot be printed."""
    comment = " ".join(unicodedata.normalize("NFC", text).split())
    if len(comment) > LONGEST_COMMENT:
        raise YamsError("card.comment_long", length=len(comment), limit=LONGEST_COMMENT)
    return "".join(one for one in comment if unicodedata.category(one) not in ("Cc", "Cs"))
