"""The evidence for a report card, the LSU grade that it suggests, and the teacher's own."""

from dataclasses import dataclass
from math import ceil

from exercises.questions.skills import ARITHMETIC, Skill
from exercises.tutor.facts import FACT_SKILLS
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.records.school.grades import GRADES, Decision, Term, all_decisions, term_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.school_year import Period
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.frames import ClassData

# In the messages too, which show the teacher this rule.
RULE = {"least": 20, "days": 2, "partly": 50, "reached": 75, "exceeded": 95, "seconds": 5}


@dataclass(frozen=True)
class Assessment:
    skill: Skill
    answers: int = 0
    successes: int = 0
    days: int = 0
    # The median time of the successes.
    seconds: float | None = None

    @property
    def grade(self) -> str | None:
        if self.answers < RULE["least"] or self.days < RULE["days"]:
            return None
        percent = 100 * self.successes / self.answers
        is_quick = self.seconds is not None and self.seconds <= RULE["seconds"]
        excels = percent >= RULE["exceeded"] and (is_quick or self.skill not in FACT_SKILLS)
        return GRADES[(percent >= RULE["partly"]) + (percent >= RULE["reached"]) + excels]

    @property
    def counts(self) -> str:
        return f"{self.successes}/{self.answers}" if self.answers else "–"

    def evidence(self, words: Words) -> str:
        """No figure is rounded across a threshold, and a time that lowers the grade says so."""
        if self.grade is None:
            return self.counts
        parts = [self.counts, formats.percent(self.successes, self.answers, words)]
        is_held_back = self.grade != GRADES[-1] and (
            100 * self.successes >= RULE["exceeded"] * self.answers
        )
        if self.skill in FACT_SKILLS and self.seconds:
            time = formats.seconds(ceil(10 * self.seconds) / 10, words)
            slow = words("card.slow", seconds=time, limit=RULE["seconds"])
            parts.append(slow if is_held_back else time)
        elif is_held_back:
            parts.append(words("card.untimed"))
        return " · ".join(parts)


@dataclass(frozen=True)
class Line:
    pupil: Pupil
    assessments: list[Assessment]
    decision: Decision

    def grade(self, one: Assessment) -> str | None:
        return self.decision.grades.get(one.skill, one.grade)

    def texts(self, one: Assessment, words: Words) -> tuple[str, str]:
        """The grade and what it rests on. The teacher's own does not rest on a percentage."""
        grade = self.grade(one)
        if grade is None:
            return words("room.too_few") if one.answers else "", one.counts
        if one.skill not in self.decision.grades:
            return words(f"grade.{grade}"), one.evidence(words)
        counts = [one.counts] if one.answers else []
        return words(f"grade.{grade}"), " · ".join([*counts, words("card.chosen")])


@dataclass(frozen=True)
class ReportCard:
    period: Period
    term: Term
    lines: list[Line]

    def title(self, words: Words) -> str:
        name, year = formats.term_name(self.term.number, self.term.count, words), self.term.year
        return words("card.term", term=name, year=f"{year}–{year + 1}")


def report_card(folder: Folder, data: ClassData, period: Period) -> ReportCard:
    """The period's evidence, with what the teacher decided for the term in which it ends."""
    term = term_of(period, read_settings(folder), times.now().date())
    found, decided = assessments(data), all_decisions(folder)
    lines = [
        Line(pupil, found[pupil.id], decided.get(pupil.id, {}).get(term.id, Decision()))
        for pupil in data.pupils
    ]
    return ReportCard(period, term, lines)


def period_text(period: Period, words: Words) -> str:
    last = formats.full_date(period.last or times.now().date(), words)
    if period.first is None:
        return words("card.until", last=last)
    return words("card.between", first=formats.full_date(period.first, words), last=last)


def assessments(data: ClassData) -> dict[str, list[Assessment]]:
    """For each pupil's id, one for each skill."""
    tries, keys = data.tries[data.tries["counted"]], ["pupil", "skill"]
    counts = tries.groupby(keys, observed=True).agg(
        answers=("success", "size"), successes=("success", "sum"), days=("day", "nunique")
    )
    timed = tries[tries["success"] & (tries["ms"] > 0)]
    seconds = (timed.groupby(keys, observed=True)["ms"].median() / 1000).to_dict()
    found = counts.to_dict("index")

    def assess(key: tuple[str, str], skill: Skill) -> Assessment:
        numbers = found.get(key, {})
        answers, successes, days = (int(numbers.get(name, 0)) for name in counts.columns)
        return Assessment(skill, answers, successes, days, seconds.get(key))

    return {p.id: [assess((p.id, skill.value), skill) for skill in ARITHMETIC] for p in data.pupils}
