"""The evidence for a report card, the LSU grade that it suggests, and the teacher's own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import ceil

import pandas as pd

from exercises.questions.levels import CP
from exercises.questions.skills import HEADINGS, Skill
from exercises.topics.division import TABLE_DIVISIONS
from exercises.topics.topic import Nature
from exercises.tutor.facts import FACT_SKILLS, TABLES, facts_in
from exercises.tutor.needs import ANSWERS_TO_GRADE, REACHED_FROM, needs
from trainer_app.content import levels
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.records.school.grades import GRADES, Decision, Term, all_decisions, term_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.school_year import Period
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.before_after import Share
from trainer_app.reports.frames import ClassData, with_topics
from trainer_app.reports.headings import headings_of, in_order
from trainer_app.reports.topic_tables import TopicLine, topic_lines

# The messages that explain the rule to the teacher take these values.
RULE = {
    "least": ANSWERS_TO_GRADE,
    "days": 2,
    "partly": 50,
    "reached": round(100 * REACHED_FROM),
    "exceeded": 95,
    "seconds": 5,
    "others": 10,
}
_BY_HEART = (*FACT_SKILLS, Skill.DIVISION_FACTS)
# Five ordinary dice make no more than this.
_LARGEST_IN_A_BOX = 30
_ADDITIONS = (Skill.ADDITION_FACTS.value, Skill.MENTAL_SUMS.value)


def has_grades(words: Words) -> bool:
    """The grades are those of French schools. A German card gives the figures alone."""
    return words.language != "de"


def column_title(skill: Skill, words: Words) -> str:
    return words("card.mental" if skill is Skill.MENTAL_SUMS else f"skill.{skill}")


@dataclass(frozen=True)
class Assessment:
    skill: Skill
    answers: int = 0
    successes: int = 0
    days: int = 0
    # The median time of the successes.
    seconds: float | None = None
    # For mental arithmetic: the part of it that is not additions.
    others: Share | None = None
    # Too few products were outside one table, or too few complements or divisions were large.
    is_narrow: bool = False

    @property
    def lacks_others(self) -> bool:
        return self.others is not None and self.others.answers < RULE["others"]

    @property
    def percent(self) -> float:
        """Many good additions do not make up for the other operations."""
        shares = [Share(self.successes, self.answers), *filter(None, [self.others])]
        return min(100 * share.successes / share.answers for share in shares)

    @property
    def grade(self) -> str | None:
        if self.answers < RULE["least"] or self.days < RULE["days"]:
            return None
        if self.lacks_others or self.is_narrow:
            return None
        percent = self.percent
        is_quick = self.seconds is not None and self.seconds <= RULE["seconds"]
        excels = percent >= RULE["exceeded"] and (is_quick or self.skill not in _BY_HEART)
        return GRADES[(percent >= RULE["partly"]) + (percent >= RULE["reached"]) + excels]

    def figure(self, words: Words) -> str:
        """Return the share of right answers, which a German cell shows in place of a grade."""
        if self.answers < RULE["least"]:
            return words("room.too_few")
        return words("card.figure", percent=formats.percent(self.successes, self.answers, words))

    def evidence(self, words: Words) -> list[str]:
        """Return a sentence for each figure. No figure is rounded across a threshold."""
        if not self.answers:
            return [words("card.no_answers")]
        counts = {"right": self.successes, "answers": self.answers}
        if self.answers < RULE["least"]:
            return [words("card.right", **counts), words("card.needs_answers", **RULE)]
        percent = formats.percent(self.successes, self.answers, words)
        said = [words("card.right_share", percent=percent, **counts)]
        if self.others and self.others.answers:
            right, answers = self.others
            said.append(words("card.others", right=right, answers=answers))
        if self.skill in _BY_HEART and self.seconds:
            time = formats.seconds(ceil(10 * self.seconds) / 10, words)
            said.append(words("card.time", seconds=time))
        if has_grades(words) and (reason := self._reason()):
            said.append(words(reason, **RULE))
        return said

    def _reason(self) -> str | None:
        """Return the message that says why the grade is missing, or lower than the share."""
        if self.lacks_others:
            return "card.only_additions"
        if self.is_narrow:
            is_tables = self.skill is Skill.MULTIPLICATION_FACTS
            return "card.one_table" if is_tables else "card.small_numbers"
        if self.grade is None:
            return "card.one_day"
        if self.grade != replace(self, others=None).grade:
            return "card.follows_others"
        if self.grade != GRADES[-1] and self.percent >= RULE["exceeded"]:
            return "card.slow" if self.seconds else "card.untimed"
        return None


@dataclass(frozen=True)
class Line:
    pupil: Pupil
    assessments: list[Assessment]
    decision: Decision
    topics: Sequence[TopicLine] = ()
    # The skills in which the pupil has a need, if the period lasts until today.
    with_needs: Collection[Skill | None] = ()

    def under(self, skills: Sequence[Skill]) -> list[Assessment | None]:
        """Return an assessment for each skill, or None where the pupil's level lacks it."""
        own = {one.skill: one for one in self.assessments}
        return [own.get(skill) for skill in skills]

    def grade(self, one: Assessment) -> str | None:
        return self.decision.grades.get(one.skill, one.grade)

    def evidence(self, one: Assessment, words: Words) -> str:
        """A good grade for the period does not hide a need of today."""
        has_need = one.grade in GRADES[2:] and one.skill in self.with_needs
        return " ".join([*one.evidence(words), *[words("card.has_need")] * has_need])

    def texts(self, one: Assessment | None, words: Words) -> tuple[str, str]:
        """Return what a cell shows, and the evidence behind it."""
        if one is None:
            return "", ""
        grade, evidence = self.grade(one), self.evidence(one, words)
        if not has_grades(words):
            return one.figure(words), evidence
        if one.skill in self.decision.grades:
            evidence = f"{words('card.chosen')} {evidence}"
        return words(f"grade.{grade}" if grade else "room.too_few"), evidence


@dataclass(frozen=True)
class ReportCard:
    period: Period
    term: Term
    lines: list[Line]

    @property
    def skills(self) -> list[Skill]:
        """The class has a column for each skill that one of its pupils has."""
        return in_order(one.skill for line in self.lines for one in line.assessments)

    def title(self, words: Words) -> str:
        return term_title(self.term, words)


def term_title(term: Term, words: Words) -> str:
    name = formats.term_name(term.number, term.count, words)
    return words("card.term", term=name, year=f"{term.year}–{term.year + 1}")


def report_card(folder: Folder, data: ClassData, period: Period) -> ReportCard:
    """The period's evidence, with what the teacher decided for the term in which it ends."""
    term = term_of(period, read_settings(folder), times.now().date())
    found, topics, decided = assessments(data), topic_lines(data), all_decisions(folder)
    is_current = period.last is None or period.last >= times.now().date()
    lines = [
        Line(
            pupil,
            [one for one in found[pupil.id] if one.skill in skills],
            decision,
            topics[pupil.id],
            {need.skill for need in needs(data.learners[pupil.id])} if is_current else (),
        )
        for pupil in data.pupils
        for decision in [decided.get(pupil.id, {}).get(term.id, Decision())]
        for skills in [headings_of(pupil, decision.grades)]
    ]
    return ReportCard(period, term, lines)


def period_text(period: Period, words: Words) -> str:
    last = formats.full_date(period.last or times.now().date(), words)
    if period.first is None:
        return words("card.until", last=last)
    return words("card.between", first=formats.full_date(period.first, words), last=last)


def assessments(data: ClassData) -> dict[str, list[Assessment]]:
    """Return an assessment of each skill, by pupil's id."""
    tries, keys = data.tries[data.tries["counted"]], ["pupil", "skill"]
    others = _other_procedures(tries)
    shares = {
        pupil: Share(int(own.sum()), len(own))
        for pupil, own in others.groupby("pupil", observed=True)["success"]
    }
    narrow = {
        Skill.MULTIPLICATION_FACTS: _asked_one_table(tries),
        Skill.COMPLEMENTS: _asked_small_complements(tries, data.pupils),
        Skill.DIVISION_FACTS: _asked_small_divisions(tries, data.pupils),
    }
    mental = others.copy()
    mental.loc[:, "skill"] = Skill.MENTAL_SUMS.value
    tries = pd.concat([tries, mental], ignore_index=True)
    counts = tries.groupby(keys, observed=True).agg(
        answers=("success", "size"), successes=("success", "sum"), days=("day", "nunique")
    )
    timed = tries[tries["success"] & (tries["ms"] > 0)]
    seconds = (timed.groupby(keys, observed=True)["ms"].median() / 1000).to_dict()
    found = counts.to_dict("index")

    def assess(key: tuple[str, str], skill: Skill) -> Assessment:
        numbers = found.get(key, {})
        answers, successes, days = (int(numbers.get(name, 0)) for name in counts.columns)
        share = shares.get(key[0], Share(0, 0)) if skill is Skill.MENTAL_SUMS else None
        is_narrow = key[0] in narrow.get(skill, ())
        return Assessment(skill, answers, successes, days, seconds.get(key), share, is_narrow)

    return {p.id: [assess((p.id, skill.value), skill) for skill in HEADINGS] for p in data.pupils}


def _other_procedures(tries: pd.DataFrame) -> pd.DataFrame:
    """46 − 9 and 13 × 4 are mental arithmetic. The first is among the complements as well."""
    is_other = tries["fact"].isna() & ~tries["skill"].isin(_ADDITIONS)
    return tries[with_topics(tries, Nature.PROCEDURE) & is_other]


def _asked_one_table(tries: pd.DataFrame) -> set[str]:
    """The pupils who were asked too few products outside some table."""
    skill = Skill.MULTIPLICATION_FACTS
    products = tries[tries["skill"] == skill.value]
    narrow = set[str]()
    for table in TABLES:
        is_outside = ~products["fact"].isin(list(map(str, facts_in(skill, [table]))))
        counts = is_outside.groupby(products["pupil"], observed=True).sum()
        narrow.update(counts.index[counts < RULE["others"]])
    return narrow


def _asked_small_complements(tries: pd.DataFrame, pupils: Sequence[Pupil]) -> set[str]:
    """After the first level, 7 + ? = 10 is too small a part of the complements."""
    larger = tries[(tries["skill"] == Skill.COMPLEMENTS.value) & tries["fact"].isna()]
    counts = larger["pupil"].value_counts()
    beyond_cp = (pupil.id for pupil in pupils if levels()[pupil.level].number > CP)
    return {one for one in beyond_cp if counts.get(one, 0) < RULE["others"]}


def _asked_small_divisions(tries: pd.DataFrame, pupils: Sequence[Pupil]) -> set[str]:
    """The points of a box, divided by its face, leave out the harder half of the tables."""
    large = [one.left_side for one in TABLE_DIVISIONS if one.terms[0] > _LARGEST_IN_A_BOX]
    counts = tries.loc[tries["fact"].isin(large), "pupil"].value_counts()
    return {pupil.id for pupil in pupils if counts.get(pupil.id, 0) < RULE["others"]}
