"""Does the tutor find weak facts and habits? Seeded simulations, not a study of children."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from statistics import mean, median

from exercises.play import practice
from exercises.play.moves import Answer
from exercises.play.players import Player
from exercises.play.quiz_game import new_quiz_game, play
from exercises.play.simulated import WEAK_RECALL, SimulatedPupil, next_move
from exercises.questions.calculations import Calculation
from exercises.questions.question import Kind
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.tutor.diagnosis import UNEXPLAINED, diagnose
from exercises.tutor.drills import MIXED, ROUND_LENGTH, TOPICS, ask_fact, plan_round
from exercises.tutor.facts import facts_in
from exercises.tutor.habits import habits
from exercises.tutor.learner import Evidence, Learner
from trainer_app.content import levels, shipped_rules

PUPILS = 200
ROUNDS_A_DAY = 2
SECONDS_BETWEEN_ANSWERS = 2
TABLES = Skill.MULTIPLICATION_FACTS
LEVEL = levels()["ce1"]
FACTS = facts_in(TABLES, range(2, 6))
RANDOM = "random"
HABITS = ("forgot_carry", "carry_written", "added_instead", "die_left_out", "smaller_from_larger")


def with_weak_facts(seed: int) -> SimulatedPupil:
    stream = Stream("pupil", seed)
    return SimulatedPupil(stream, dict.fromkeys(stream.shuffled(FACTS)[:5], WEAK_RECALL))


def practising(pupil: SimulatedPupil, learner: Learner, topic: str) -> Iterator[bool]:
    """Whether each question was right at once, for ever. Random practice repeats nothing."""
    second = 0.0
    for number in count():
        day, drills = number // ROUNDS_A_DAY, list[Calculation]()
        # A day's rounds follow one another, so the second meets answers that were just seen.
        second = max(second, day * 86400)
        if topic == RANDOM:
            facts = pupil.stream.shuffled(FACTS)[:ROUND_LENGTH]
            drills = [ask_fact(fact, False, pupil.stream) for fact in facts]
        else:
            drills = plan_round(learner, LEVEL, LEVEL.switches, TOPICS[topic], day, pupil.stream)
        state = practice.new_round(drills, LEVEL.switches)
        if topic == RANDOM:
            state = replace(state, repeats=practice.MOST_REPEATS)
        while state.asking:
            typed, ms = pupil.answer(state.asking)
            state, attempt = practice.play(state, Answer(typed))
            assert attempt
            question, error = attempt.question, diagnose(attempt.question, typed) or ""
            seen = (attempt.is_right, attempt.number, attempt.help, error, ms, day, "ce1")
            second += ms / 1000 + SECONDS_BETWEEN_ANSWERS
            context = question.dice, second, question.kind is Kind.AGAIN
            learner.observe(Evidence(question.skill, question.calculation, typed, *seen, *context))
            if attempt.number == 1:
                yield attempt.is_right
        if (number + 1) % ROUNDS_A_DAY == 0:
            pupil.sleep()


def weak_facts_found(seed: int, topic: str) -> tuple[int, float]:
    """Planted facts among the model's weakest eight after 100 answers, and the share right."""
    pupil, learner = with_weak_facts(seed), Learner()
    results = list(islice(practising(pupil, learner, topic), 100))
    weakest = sorted(FACTS, key=learner.mastery.chance)[:8]
    return len(set(weakest) & set(pupil.recall)), mean(results)


def questions_to_mastery(seed: int, topic: str, by_the_model: bool) -> int:
    pupil, learner = with_weak_facts(seed), Learner()
    for asked, _ in enumerate(practising(pupil, learner, topic), start=1):
        if by_the_model:
            is_done = learner.mastery.ever_mastered >= set(pupil.recall)
        else:
            is_done = min(pupil.recall.values()) >= 0.9
        if is_done or asked == 5000:
            break
    return asked


def habits_reported(seed: int, habit: str, slip: float = 0.07) -> list[str]:
    pupil, learner = SimulatedPupil(Stream("habit", seed), habit=habit, slip=slip), Learner()
    list(islice(practising(pupil, learner, MIXED), 200))
    return [found.mistake for found in habits(learner)]


def share_with_a_cause(within: int) -> float:
    """Of the wrong numbers near the answers of 30 games at `ce2`."""
    told = []
    for seed in range(30):
        player = Player("", "ce2", levels()["ce2"].switches)
        quiz = new_quiz_game(shipped_rules()["yams"], [player], 180)
        while not quiz.is_over:
            quiz, attempt = play(quiz, next_move(quiz, str(seed)))
            if attempt:
                near = range(max(0, attempt.typed - within), attempt.typed + within + 1)
                found = filter(None, (diagnose(attempt.question, wrong) for wrong in near))
                told += [name != UNEXPLAINED for name in found]
    return mean(told)


def main() -> None:
    for within in (5, 10):
        print(f"wrong numbers within {within} given a cause: {share_with_a_cause(within):.0%}")
    for topic in (TABLES, MIXED):
        found, right = zip(*(weak_facts_found(seed, topic) for seed in range(PUPILS)), strict=True)
        print(
            f"{topic}: {mean(found):.2f} of 5 weak facts found; four or more for "
            f"{mean(n >= 4 for n in found):.0%} of pupils; {mean(right):.0%} right"
        )
    for by_the_model in (False, True):
        aimed, random = (
            median(questions_to_mastery(seed, topic, by_the_model) for seed in range(PUPILS))
            for topic in (TABLES, RANDOM)
        )
        judge = "by the model" if by_the_model else "in truth"
        print(f"to mastery {judge}: aimed {aimed}, random {random}, ratio {aimed / random:.2f}")
    for habit in HABITS:
        reported = mean(habit in habits_reported(seed, habit) for seed in range(PUPILS))
        print(f"{habit}: reported for {reported:.0%}")
    for slip in (0.07, 0.2):
        wrongly = sum(bool(habits_reported(seed, "", slip)) for seed in range(PUPILS))
        print(f"only slipping, {slip:.0%} of the time: a habit for {wrongly} of {PUPILS}")


if __name__ == "__main__":
    main()
