"""Does the tutor find weak facts and habits? Seeded simulations, not a study of children."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice, product
from statistics import mean, median

from exercises.play import activities, practice
from exercises.play.activities import Activity
from exercises.play.first_check import new_check
from exercises.play.moves import Answer
from exercises.play.players import Player
from exercises.play.quiz_game import QuizGame, new_quiz_game, play
from exercises.play.simulated import REAL_SLIPS, WEAK_RECALL, SimulatedPupil, next_move
from exercises.questions.question import Kind
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS
from exercises.topics.topic import ROUND_LENGTH
from exercises.tutor.diagnosis import UNEXPLAINED, diagnose
from exercises.tutor.drills import ask_fact, facts_at, plan_round
from exercises.tutor.facts import FACT_SKILLS, facts_in
from exercises.tutor.first_check import plan_check
from exercises.tutor.habits import habits
from exercises.tutor.learner import Evidence, Learner
from exercises.tutor.mastery import MasteryState
from trainer_app.content import levels, shipped_rules

PUPILS = 200
# The seeds from 0 are for tuning and tests, and these for the figures after a first check.
FRESH_SEEDS = range(10_000, 10_200)
KNOWN_FROM = 0.8
ROUNDS_A_DAY = 2
SECONDS_BETWEEN_ANSWERS = 2
TABLES = Skill.MULTIPLICATION_FACTS
LEVEL = levels()["ce1"]
FACTS = facts_in(TABLES, range(2, 6))
RANDOM = {"random, all the tables": facts_at(LEVEL, TABLES), "random, tables 2 to 5": FACTS}
MOST_QUESTIONS = 5000
WITH_GAMES = "games and mixed practice in turn"
HABITS = ("forgot_carry", "carry_written", "added_instead", "die_left_out", "smaller_from_larger")


def with_weak_facts(seed: int) -> SimulatedPupil:
    stream = Stream("pupil", seed)
    return SimulatedPupil(stream, dict.fromkeys(stream.shuffled(FACTS)[:5], WEAK_RECALL))


def with_scattered_gaps(seed: int, gaps: float) -> SimulatedPupil:
    """Each fact is weak by lot, whatever its table or its size: unlike the model's tree."""
    stream = Stream("scattered", seed)
    facts = [fact for skill in FACT_SKILLS for fact in facts_in(skill)]
    weak = [fact for fact in facts if stream.fraction() < gaps]
    return SimulatedPupil(stream, dict.fromkeys(weak, WEAK_RECALL), gaps=gaps)


KINDS_OF_PUPIL: dict[str, Callable[[int], SimulatedPupil]] = {
    "five weak products": with_weak_facts,
    "scattered gaps, strong (5%)": lambda seed: with_scattered_gaps(seed, 0.05),
    "scattered gaps, average (15%)": lambda seed: with_scattered_gaps(seed, 0.15),
    "scattered gaps, weak (30%)": lambda seed: with_scattered_gaps(seed, 0.3),
}


def playing(pupil: SimulatedPupil, learner: Learner, state: Activity, day: int) -> Iterator[bool]:
    """Whether each question was right at once. A day's activities follow one another."""
    second = max(learner.recent[-1].second if learner.recent else 0, day * 86400)
    while not state.is_over:
        if not state.asking:
            assert isinstance(state, QuizGame)
            state, _ = play(state, next_move(state, str(pupil.stream.fraction())))
            continue
        typed, ms = pupil.answer(state.asking)
        state, attempt = activities.play(state, Answer(typed))
        assert attempt
        question, error = attempt.question, diagnose(attempt.question, typed) or ""
        seen = (attempt.is_right, attempt.number, attempt.help, error, ms, day, "ce1")
        second += ms / 1000 + SECONDS_BETWEEN_ANSWERS
        context = question.dice, second, question.kind is Kind.AGAIN
        learner.observe(Evidence(question.skill, question.calculation, typed, *seen, *context))
        if attempt.number == 1:
            yield attempt.is_right


def practising(pupil: SimulatedPupil, learner: Learner, topic: str) -> Iterator[bool]:
    """Round after round, for ever. Random practice repeats nothing."""
    for number in count():
        day = number // ROUNDS_A_DAY
        state: Activity
        if topic in RANDOM:
            facts = pupil.stream.shuffled(RANDOM[topic])[:ROUND_LENGTH]
            drills = [ask_fact(fact, False, pupil.stream) for fact in facts]
            state = replace(
                practice.new_round(drills, LEVEL.switches), repeats=practice.MOST_REPEATS
            )
        elif topic == WITH_GAMES and number % 2 == 0:
            state = new_quiz_game(shipped_rules()["yams"], [Player("", "ce1", LEVEL.switches)], 180)
        else:
            chosen = TOPICS[MIXED if topic == WITH_GAMES else topic]
            drills = plan_round(learner, LEVEL, LEVEL.switches, chosen, day, pupil.stream)
            state = practice.new_round(drills, LEVEL.switches)
        yield from playing(pupil, learner, state, day)
        if (number + 1) % ROUNDS_A_DAY == 0:
            pupil.sleep()


def after_a_first_check(pupil: SimulatedPupil) -> Learner:
    learner, plan = Learner(), plan_check(list(levels().values()), LEVEL.switches, pupil.stream)
    list(playing(pupil, learner, new_check(plan, LEVEL.switches, LEVEL.number), 0))
    return learner


def facts_judged(pupil: SimulatedPupil) -> tuple[float, list[bool]]:
    """After 350 answers, the share of facts with a state, and whether each known one is known."""
    learner = after_a_first_check(pupil)
    list(islice(practising(pupil, learner, WITH_GAMES), 350))
    states = {
        fact: learner.mastery.state(fact)
        for skill in FACT_SKILLS
        for fact in facts_at(LEVEL, skill)
    }
    known = [fact for fact, state in states.items() if state is MasteryState.MASTERED]
    judged = mean(state is not MasteryState.UNSEEN for state in states.values())
    return judged, [pupil.recall.get(fact, 1) >= KNOWN_FROM for fact in known]


def mixed_practice(pupil: SimulatedPupil) -> tuple[int, int, int, float]:
    """The weak products, those found in 100 answers by doubt and by chance, and the share right.

    They are sought among as many of the model's weakest, and three more.
    """
    learner = after_a_first_check(pupil)
    answers, mastery = practising(pupil, learner, MIXED), learner.mastery
    results, planted = list(islice(answers, 100)), set(pupil.recall) & set(FACTS)
    orders = sorted(FACTS, key=mastery.doubt, reverse=True), sorted(FACTS, key=mastery.chance)
    by_doubt, by_chance = (len(planted & {*order[: len(planted) + 3]}) for order in orders)
    return len(planted), by_doubt, by_chance, mean([*results, *islice(answers, 100)])


def report_after_a_first_check(seeds: range) -> None:
    for name, make in KINDS_OF_PUPIL.items():
        judged, known = zip(*(facts_judged(make(seed)) for seed in seeds), strict=True)
        runs = [mixed_practice(make(seed)) for seed in seeds]
        planted, by_doubt, by_chance, right = map(mean, zip(*runs, strict=True))
        called = [is_known for own in known for is_known in own]
        print(
            f"{name}: {mean(judged):.0%} of facts with a state; {len(called) / len(seeds):.0f} "
            f"called known, {mean(called):.0%} rightly; "
            f"{5 * by_doubt / planted:.2f} of 5 weak products found "
            f"({5 * by_chance / planted:.2f} by their chance alone); "
            f"{right:.0%} right in mixed practice"
        )


def weak_facts_found(seed: int, topic: str) -> tuple[int, float]:
    """Planted facts among the model's weakest eight after 100 answers, and the share right."""
    pupil, learner = with_weak_facts(seed), Learner()
    results = list(islice(practising(pupil, learner, topic), 100))
    weakest = sorted(FACTS, key=learner.mastery.doubt, reverse=True)[:8]
    return len(set(weakest) & set(pupil.recall)), mean(results)


def questions_to_learn(seed: int, topic: str, recall: float) -> int:
    """How many questions it takes until all five weak facts are recalled this often."""
    pupil = with_weak_facts(seed)
    for asked, _ in enumerate(practising(pupil, Learner(), topic), start=1):
        if min(pupil.recall.values()) >= recall or asked == MOST_QUESTIONS:
            break
    return asked


def habits_reported(seed: int, habit: str, slip: float = REAL_SLIPS) -> list[str]:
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
    report_after_a_first_check(FRESH_SEEDS)
    for within in (5, 10):
        print(f"wrong numbers within {within} given a cause: {share_with_a_cause(within):.0%}")
    for topic in (TABLES, MIXED):
        found, right = zip(*(weak_facts_found(seed, topic) for seed in range(PUPILS)), strict=True)
        print(
            f"{topic}: {mean(found):.2f} of 5 weak facts found; four or more for "
            f"{mean(n >= 4 for n in found):.0%} of pupils; {mean(right):.0%} right"
        )
    for recall, topic in product((KNOWN_FROM, 0.9), (TABLES, *RANDOM)):
        asked = median(questions_to_learn(seed, topic, recall) for seed in range(PUPILS))
        print(f"{topic}: {asked:.0f} questions (at most {MOST_QUESTIONS}) to recall {recall:.0%}")
    for habit in HABITS:
        reported = mean(habit in habits_reported(seed, habit) for seed in range(PUPILS))
        print(f"{habit}: reported for {reported:.0%}")
    for slip in (REAL_SLIPS, 0.2):
        wrongly = sum(bool(habits_reported(seed, "", slip)) for seed in range(PUPILS))
        print(f"only slipping, {slip:.0%} of the time: a habit for {wrongly} of {PUPILS}")


if __name__ == "__main__":
    main()
