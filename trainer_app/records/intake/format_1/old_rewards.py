"""The stickers and dice colours that format 1 had given. It derived them, and stored few.

Its tutor called much more "mastered" than today's does. Nothing won is ever lost, so its rule is
run once here, and what today's rule would not give is stored.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from math import exp, log

from exercises.questions.skills import Skill
from exercises.rewards.album import FACT_COUNTS
from exercises.rewards.colours import COLOURS
from exercises.tutor.facts import Fact, fact_of
from exercises.tutor.learner import COUNTED, UNAIDED, Evidence, Learner, Verdict
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.progress import (
    evidence_of,
    first_tries,
    learner_of,
    store_progress,
)
from trainer_app.records.games.choices import add_choices, read_belongings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest

_MASTERED_LOGIT = log(0.9 / (1 - 0.9))
_LAST_TOPIC = 37
_LAST_DAY = date.max.toordinal()
_MOST_FACTS_WITH_REPEATS = 40
# This starts the id of a choice that was made before any other.
EARLIEST_CHOICE = "c000000000"


@dataclass(slots=True)
class _Rating:
    logit: float
    answers: int = 0
    days: int = 0
    last_day: int | None = None

    def move(self, outcome: float, hardness: float, day: int, step: float = 0) -> None:
        step = step or max(1.2 / (1 + 0.1 * self.answers), 0.15)
        self.logit += step * (outcome - 1 / (1 + exp(hardness - self.logit)))
        self.days += day != self.last_day
        self.answers, self.last_day = self.answers + 1, day

    def is_mastered(self, answers: int, hardness: float = 0) -> bool:
        is_proven = self.answers >= answers and self.days >= 2
        return is_proven and self.logit - hardness >= _MASTERED_LOGIT


class _OldTutor:
    def __init__(self) -> None:
        self.ratings: dict[object, _Rating] = {}
        self.facts: set[Fact] = set()

    def rating(self, node: object, start: float = 1.0) -> _Rating:
        return self.ratings.get(node) or self.ratings.setdefault(node, _Rating(start))

    def observe(self, answer: Evidence, fact: Fact | None, success: bool) -> None:
        own, day, ms = self.rating(answer.skill), answer.day, answer.ms
        if fact is None:
            own.move(success, 0, day)
            return
        skill, small, large = fact
        outcome = 0.9 ** (ms / 7000 - 1) if success and ms > 7000 else success
        size = (small + large - 10) / 8 - 0.5 * (small == large)
        hardness = -1.0 if small == 1 or large == 10 else size
        start = self.ratings[skill].logit if skill in self.ratings else 1.0
        tables = [self.rating((skill, table), start) for table in {small, large}]
        itself = self.rating(fact, (tables[0].logit + tables[-1].logit) / 2)
        step = max((3.5 if success else 2.5) / (1 + itself.answers), 1.5)
        itself.move(outcome, hardness, day, step)
        for parent in (*tables, own):
            parent.move(outcome, hardness, day)
        if itself.is_mastered(4, hardness):
            self.facts.add(fact)


def _rewards_to_keep(
    answers: Iterable[Evidence], verdicts: Iterator[Verdict], learner: Learner
) -> set[str]:
    """The goals of stickers and the ids of colours that only the old rule gives.

    `verdicts` has one for each first try, and `learner` has seen all the answers.
    """
    tutor, with_repeats = _OldTutor(), _OldTutor()
    topics, facts = set[str](), 0
    for answer in answers:
        verdict, on_screen = next(verdicts) if answer.attempt == 1 else None, not answer.is_on_paper
        fact = answer.calculation and fact_of(answer.calculation)
        is_open = on_screen and len(with_repeats.facts) < _MOST_FACTS_WITH_REPEATS
        if is_open and verdict not in (None, Verdict.GUESS):
            with_repeats.observe(answer, fact, verdict in UNAIDED)
        if verdict in COUNTED:
            topics.update(_learn(tutor, answer, fact, verdict is Verdict.SUCCESS))
        if fact and answer.is_right and on_screen:
            facts = max(len(tutor.facts), len(with_repeats.facts))
    counts = {f"facts_{count}": count for count in FACT_COUNTS}
    counts |= {one.id: one.needed for one in COLOURS.values() if one.measure == "facts"}
    counted = {goal for goal, count in counts.items() if len(learner.facts_at) < count <= facts}
    return counted | (topics - learner.topics_at.keys())


def _learn(tutor: _OldTutor, answer: Evidence, fact: Fact | None, success: bool) -> list[str]:
    """The topics whose stickers this answer gave."""
    topics = [topic for topic in answer.topics if topic.number <= _LAST_TOPIC]
    wholes = [topic for topic in topics if not topic.skills]
    for topic in wholes:
        tutor.rating(topic.id).move(success, 0, answer.day)
    is_beyond = wholes and not fact and answer.skill is Skill.MULTIPLICATION_FACTS
    if not (answer.is_problem or is_beyond):
        tutor.observe(answer, fact, success)
    if not success or answer.is_on_paper:
        return []
    nodes = {one.id: (one.skills[0], one.table) if one.table else one.id for one in topics}
    return [
        goal
        for goal, node in nodes.items()
        if node in tutor.ratings and tutor.ratings[node].is_mastered(5)
    ]


def keep_rewards(store: Folder, pupil_id: str) -> None:
    """Two computers that read the same files give the choice the same id."""
    store_progress(store, pupil_id)  # An upgrade keeps it, so the tutor reads each answer once.
    rows, tries = read_answers(store, pupil_id), first_tries(store, pupil_id, 1, _LAST_DAY)
    verdicts = (Verdict(verdict) for *_, verdict, _, _ in tries)
    won = _rewards_to_keep(evidence_of(rows), verdicts, learner_of(store, pupil_id))
    if goals := sorted(won - read_belongings(store, pupil_id).stuck):
        key = EARLIEST_CHOICE + digest(" ".join([pupil_id, *goals]))[:10]
        choice = {"id": key, "time": rows[-1].time.isoformat(), "stuck": goals}
        add_choices(store, pupil_id, [choice])
