"""Children of every kind. They play the real engine, by rules that owe nothing to the model."""

from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache, cached_property

from exercises.play import activities
from exercises.play.activities import Mode, Setup
from exercises.play.first_check import new_check
from exercises.play.fluency import CHECKS
from exercises.play.moves import Answer, Help
from exercises.play.practice import new_round
from exercises.play.simulated import next_move
from exercises.questions.calculations import multiply
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS, topics_asked
from exercises.tutor.diagnosis import MISTAKES, predicted_answers
from exercises.tutor.drills import plan_round
from exercises.tutor.first_check import plan_check
from exercises.tutor.learner import COUNTED, Learner
from trainer_app.content import levels, shipped_rules
from trainer_app.records.answers.progress import evidence_of
from trainer_app.records.answers.rows import row_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage import times

WEEK_ONE = ("check", "fluency_addition")
A_MONTH = ("check", *("game", MIXED, MIXED) * 4)


@dataclass(frozen=True)
class Kind:
    plays: tuple[str, ...]
    right: float = 0.95
    # The chance of a right answer on these topics.
    weak: dict[str, float] = field(default_factory=dict)
    habit: str = ""
    # What each sitting adds to the chance.
    gain: float = 0
    asks_for_help: bool = False
    level: str = "ce1"


KINDS = {
    "new": Kind(()),
    "one round": Kind((MIXED,), 1),
    "week one, weakest": Kind(WEEK_ONE, 0.2),
    "week one, weak": Kind(WEEK_ONE, 0.42),
    "misses spread thinly": Kind(("a little of each",), 0.1),
    "week one, average": Kind(WEEK_ONE, 0.65),
    "week one, strong": Kind(WEEK_ONE, 1),
    "a hard check, then well": Kind(("check", MIXED, MIXED, MIXED), 0.3, gain=1),
    "almost nothing right": Kind(A_MONTH[:7], 0.05),
    "almost nothing right at cp": Kind((*A_MONTH[:4], "doubles_halves"), 0.05, level="cp"),
    "average": Kind(A_MONTH, 0.78, level="ce2"),
    "strong": Kind((*A_MONTH, "split_product", "subtract_9"), 0.99),
    "one table": Kind(("sevens",) * 8, 1, level="ce2"),
    "one weak table": Kind((MIXED, "table_4") * 4, weak={"table_4": 0.3}),
    "weak complements": Kind((*A_MONTH, "complements"), weak={"complements": 0.35}),
    "weak sums": Kind(("mental_sums",) * 2, 0.3),
    "weak additions": Kind(("addition_facts",), 0.2),
    "weak doubles": Kind(("doubles_halves", MIXED), 1, {"doubles_halves": 0}, level="cp"),
    "weak procedure": Kind((*A_MONTH[:7], "add_9"), 1, {"add_9": 0.2}),
    "weak problems": Kind((MIXED, "parts_problems"), 1, {"parts_problems": 0.2}),
    "forgets the carry": Kind((MIXED, "column_addition") * 2, habit="forgot_carry"),
    "weak divisions": Kind(("division_facts",) * 3, 0.4, level="ce2"),
    "leaves a group": Kind(("remainders",) * 3, 1, habit="group_left_in_remainder", level="ce2"),
    "forgets the borrow": Kind(("column_subtraction",) * 3, 1, habit="forgot_borrow"),
    "weak products": Kind(("column_multiplication",) * 4, 0.2, level="ce2"),
    "loses a zero": Kind(("short_division",) * 6, 1, habit="quotient_zero_missing", level="cm"),
    "sees figures": Kind(("game",) * 6, 1, habit="figure_not_there"),
    "always asks for help": Kind((MIXED, MIXED), 1, asks_for_help=True),
    "improves": Kind(("addition_facts", "mental_sums") * 4, 0.1, gain=0.18),
    "declines": Kind(("mental_sums",) * 9, 2.3, gain=-0.26),
}


class Child:
    def __init__(self, kind, seed):
        self.kind, self.stream = kind, Stream("child", seed, repr(kind))
        self.pupil = Pupil("p", "Léa", level=kind.level, language="en")
        self.level, self.learner = levels()[kind.level], Learner()
        self.rows, self.first_tries, self.counted = [], [], []
        for number, topic in enumerate(kind.plays):
            self._play(number, topic)

    @cached_property
    def check(self):
        return [answer for answer in self.first_tries if answer.first_check]

    def _begin(self, topic, setup, day):
        switches, stream = self.pupil.switches, self.stream
        if topic == "game":
            return activities.begin(setup)
        if topic == "check":
            plan = plan_check(list(levels().values()), switches, stream)
            return new_check(plan, switches, self.level.number)
        if topic in CHECKS:
            return new_round(CHECKS[topic].calculations(self.level.id, stream, 4), switches)
        if topic == "a little of each":
            own = [TOPICS[skill] for skill in ("mental_sums", "complements", "table_3")]
            made = [one for each in own for one in each.make_several(3, self.level, stream)]
            return new_round(made, switches)
        if topic == "sevens":
            return new_round([multiply(7, count) for count in range(1, 11)], switches, "table_7")
        drills = plan_round(self.learner, self.level, switches, TOPICS[topic], day, stream)
        return new_round(drills, switches, topic)

    def _play(self, number, topic):
        time = times.now().replace(hour=9) - timedelta(len(self.kind.plays) - number)
        rules, player = shipped_rules()[self.level.rules], self.pupil.player
        setup = Setup(Mode.GAME, rules, (player,), str(self.stream.fraction()), rules.target)
        state = self._begin(topic, setup, time.toordinal())
        while not state.is_over:
            move = (
                self._move(state.asking, number) if state.asking else next_move(state, setup.seed)
            )
            state, attempt = activities.play(state, move)
            if attempt:
                time += timedelta(seconds=10)
                row_id = f"a{len(self.rows):05}"
                self._note(row_of(attempt, player, setup, f"g{number}", time, 3000, row_id))

    def _move(self, asking, sitting):
        kind, question = self.kind, asking.question
        if kind.asks_for_help and not asking.help:
            return Help()
        predicted = predicted_answers(question, MISTAKES) if kind.habit else {}
        habitual = [number for number, name in predicted.items() if name == kind.habit]
        weak = [one for topic, one in kind.weak.items() if TOPICS[topic] in topics_asked(question)]
        chance = min([kind.right + sitting * kind.gain, *weak])
        if asking.tries:
            return Answer(question.answer)
        if habitual:
            return Answer(habitual[0])
        is_right = self.stream.fraction() < chance
        return Answer(question.answer + (0 if is_right else self.stream.between(11, 40)))

    def _note(self, row):
        [answer] = evidence_of([row])
        self.rows.append(row)
        if verdict := self.learner.observe(answer):
            self.first_tries.append(answer)
            self.counted += [answer] * (verdict in COUNTED)


@cache
def child_of(name, seed=0):
    return Child(KINDS[name], seed)
