"""Taps for each question and the share of trivial follow-ups, with fixed and adapted follow-ups.

Trivial, at nine, is what a child learned at six or seven (the syllabus in docs/teaching.md):

- a sum or a gap within 20, or within 1,000 with 1, 2 or a whole ten as one of its two parts;
- a product or division of at most 12, or with 1, 2 or 10 as a factor;
- the bonus's points, which are read from the rule.

A written calculation never is. The same yardstick is used at every level, so that the rows can be
compared: for a seven-year-old these are the year's work. It shares no code with the game's choice.

Arguments, if any, are the levels to measure.
"""

import sys
from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from exercises.play.activities import Mode, Setup
from exercises.play.moves import Answer, Move
from exercises.play.players import Player
from exercises.play.quiz_game import QuizGame, new_quiz_game, play
from exercises.play.simulated import SimulatedPupil, next_move
from exercises.questions.calculations import Operation
from exercises.questions.levels import Level
from exercises.questions.question import Form, Kind, Question
from exercises.randomness import Stream
from exercises.tutor.learner import Learner
from exercises.tutor.starting_pace import pace_of
from exercises.yams.game import Roll
from trainer_app.content import levels, shipped_rules
from trainer_app.records.answers.progress import evidence_of
from trainer_app.records.answers.rows import row_of

CHILDREN, GAMES = 40, 5


@dataclass(frozen=True)
class Profile:
    slip: float
    gaps: float
    # Times the simulated pupil's own 2.4 to 6 s for a fact.
    slowness: float


PROFILES = {
    "quick": Profile(slip=0.02, gaps=0.02, slowness=0.8),
    "ordinary": Profile(slip=0.07, gaps=0.07, slowness=1.8),
    "slow": Profile(slip=0.02, gaps=0.02, slowness=3),
    "weak": Profile(slip=0.1, gaps=0.3, slowness=2.5),
}


def is_trivial(question: Question) -> bool:
    operation, numbers = question.calculation
    if operation is Operation.RULE:
        return True
    if question.form is Form.COLUMNS:
        return False
    *parts, whole = sorted((*numbers, question.answer))
    if operation in (Operation.PRODUCT, Operation.FACTOR, Operation.QUOTIENT):
        return whole <= 12 or bool({1, 2, 10} & set(parts))
    if operation is Operation.REMAINDER or whole > 1000:
        return False
    is_a_step = len(parts) == 2 and any(part <= 2 or part % 10 == 0 for part in parts)
    return whole <= 20 or is_a_step


def taps_of(quiz: QuizGame, move: Move) -> int:
    """A kept die stays kept for the next roll. A number is its digits, then OK."""
    if isinstance(move, Roll):
        held = quiz.game.rolls[-1].kept if quiz.game.rolls else ()
        return 1 + len(set(held) ^ set(move.kept))
    return len(str(move.typed)) + 1 if isinstance(move, Answer) else 1


def one_game(
    setup: Setup, child: SimulatedPupil, slowness: float, learner: Learner, time: datetime
) -> Counter[str]:
    quiz = new_quiz_game(setup.rules, setup.players, setup.target)
    tally, asked = Counter(games=1), list[Question]()
    while not quiz.is_over:
        typed, ms = child.answer(quiz.asking) if quiz.asking else (0, 0)
        move = Answer(typed) if quiz.asking else next_move(quiz, setup.seed)
        tally["taps"] += taps_of(quiz, move)
        quiz, attempt = play(quiz, move)
        if attempt:
            time += timedelta(seconds=20)
            row = row_of(attempt, setup.players[0], setup, "g", time, int(ms * slowness), "a")
            learner.observe(*evidence_of([row]))
            tally["stars"] += attempt.has_star
            asked += [attempt.question] * (attempt.number == 1)
    follow_ups = [one for one in asked if one.kind not in (Kind.BOX, Kind.STEP)]
    tally.update(questions=len(asked), follow_ups=len(follow_ups))
    tally["trivial"] = sum(map(is_trivial, follow_ups))
    tally["twice"] = sum(one.text == other.text for one, other in pairwise(asked))
    return tally


def measure(level: Level, profile: Profile, adapts: bool) -> list[Counter[str]]:
    """A tally for each day's game, over all the children. Each starts with no history."""
    rules, days = shipped_rules()[level.rules], [Counter[str]() for _ in range(GAMES)]
    for number in range(CHILDREN):
        child = SimulatedPupil(Stream("pace", number), gaps=profile.gaps, slip=profile.slip)
        learner, player = Learner(), Player("p", level.id, level.switches)
        for day, tally in enumerate(days):
            if adapts:
                player = replace(player, pace=pace_of(learner, level))
            setup = Setup(Mode.GAME, rules, (player,), f"{number}/{day}", rules.target)
            time = datetime(2027, 1, 1 + day, tzinfo=UTC)
            tally += one_game(setup, child, profile.slowness, learner, time)
    return days


def trivial_share(tally: Counter[str]) -> str:
    return f"{tally['trivial'] / tally['follow_ups']:.0%}" if tally["follow_ups"] else "-"


def main(level_ids: list[str]) -> None:
    print(f"{CHILDREN} children, {GAMES} games each. Aim: half the share for a quick child at cm.")
    print(
        "level child    follow-ups  taps questions taps/question taps/non-trivial "
        "unaided twice trivial (game by game)"
    )
    for level in (levels()[one] for one in level_ids or list(levels())[::-1]):
        for name, profile in PROFILES.items():
            for adapts in (False, True):
                days = measure(level, profile, adapts)
                total = sum(days, Counter[str]())
                games, taps, questions = total["games"], total["taps"], total["questions"]
                print(
                    f"{level.id:5} {name:8} {'adapted' if adapts else 'fixed':10} "
                    f"{taps / games:5.0f} {questions / games:9.1f} {taps / questions:13.2f} "
                    f"{taps / (questions - total['trivial']):16.2f} "
                    f"{total['stars'] / questions:7.0%} {total['twice']:5} "
                    f"{trivial_share(total):>7} ({' '.join(map(trivial_share, days))})"
                )


if __name__ == "__main__":
    main(sys.argv[1:])
