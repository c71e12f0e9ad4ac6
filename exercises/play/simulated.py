"""A simulated pupil, for benchmarks and the demo.

It slips as often as real children, and most on the facts that they find hardest. It shares
nothing else with the tutor's model.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import exp

from exercises.play.moves import Answer, Choose, CrossOut, Move
from exercises.play.quiz_game import QuizGame
from exercises.questions.asking import Asking, HelpStep
from exercises.questions.calculations import Operation
from exercises.questions.question import Question
from exercises.questions.skills import WRITTEN, Skill
from exercises.randomness import Stream
from exercises.tutor.diagnosis import predicted_answers
from exercises.tutor.facts import Fact, fact_of
from exercises.tutor.forecast import difficulty
from exercises.yams.game import draw
from exercises.yams.rules import Box
from exercises.yams.strategy import like_a_child

# Real children miss this share of products, which is their rate on one of this difficulty.
REAL_SLIPS, USUAL_DIFFICULTY = 0.124, 0.8
WEAK_RECALL = 0.25
HABIT_STRENGTH = 0.6
OVERNIGHT_LOSS = 0.1
SLIPS = (-10, -5, -4, -3, -2, -2, -1, -1, -1, 1, 1, 1, 2, 2, 3, 4, 5, 10)


@dataclass
class SimulatedPupil:
    """Knows everything but the facts in `recall` and the skills in `shaky`, and slips."""

    stream: Stream
    # The chance of recalling each planted fact. Being asked it closes `learning` of the gap to 1.
    recall: dict[Fact, float] = field(default_factory=dict)
    shaky: Mapping[Skill, float] = field(default_factory=dict)
    habit: str = ""
    # The chance of failing a calculation that is no fact, for every three digits that it has.
    gaps: float = 0.0
    slip: float = REAL_SLIPS
    learning: float = 0.15

    def answer(self, asking: Asking) -> tuple[int, int]:
        """The number typed, and the milliseconds that it took."""
        question = asking.question
        if asking.help is HelpStep.SOLUTION or (asking.tries and self._happens(0.6)):
            return question.answer, self.stream.between(3000, 9000)
        fact = fact_of(question.calculation)
        recall = self.recall.get(fact, 1.0) if fact else 1 - self._gap(question)
        if fact in self.recall and not asking.tries:
            self.recall[fact] += self.learning * (1 - recall)
        length = len(question.calculation.terms) * (3 if question.skill in WRITTEN.values() else 1)
        ms = int(self.stream.between(1200, 3000) * length * (2 - recall))
        habitual = (
            [wrong for wrong, name in predicted_answers(question).items() if name == self.habit]
            if self.habit
            else []
        )
        if habitual and self._happens(HABIT_STRENGTH):
            return self.stream.choice(habitual), ms
        if not self._happens(recall * self.shaky.get(question.skill, 1.0)):
            return self._does_not_know(question), ms
        return self._slipped(question) if self._happens(self.slip_on(fact)) else question.answer, ms

    def slip_on(self, fact: Fact | None) -> float:
        harder = exp(0.8 * (difficulty(fact) - USUAL_DIFFICULTY)) if fact else 1
        return self.slip * harder / (1 - self.slip + self.slip * harder)

    def sleep(self) -> None:
        for fact, recall in self.recall.items():
            self.recall[fact] -= OVERNIGHT_LOSS * (recall - WEAK_RECALL) * (1 - recall)

    def _gap(self, question: Question) -> float:
        if question.calculation.operation is Operation.RULE:
            return 0.0
        digits = sum(len(str(number)) for number in (*question.calculation.terms, question.answer))
        return float(1 - (1 - self.gaps) ** (digits / 3))

    def _happens(self, chance: float) -> bool:
        return self.stream.fraction() < chance

    def _does_not_know(self, question: Question) -> int:
        calculation = question.calculation
        if calculation.operation is Operation.PRODUCT and self._happens(0.3):
            return question.answer + calculation.terms[0]
        return self._slipped(question)

    def _slipped(self, question: Question) -> int:
        if question.calculation.operation is Operation.RULE and predicted_answers(question):
            return min(predicted_answers(question))
        return question.answer + self.stream.choice([s for s in SLIPS if question.answer + s >= 0])


def next_move(quiz: QuizGame, seed: str) -> Move:
    """The move of a child who plays simply and answers rightly, with the dice of `seed`."""
    game = quiz.game
    if quiz.asking:
        return Answer(quiz.asking.question.answer)
    if quiz.is_confirming_zero:
        return CrossOut()
    decision = like_a_child(game.sheet, game.dice, game.rolls_left) if game.rolls else ()
    return Choose(decision.id) if isinstance(decision, Box) else draw(game, seed, decision)
