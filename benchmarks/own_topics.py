"""How much of a `cm` game comes from the topics that `cm` has and `ce2` has not.

Questions are counted as the log counts them: rows of a first attempt, a box's points included.
"Before" is the same child with the first edition's follow-ups.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from statistics import mean

from benchmarks.journey import trial_setup
from benchmarks.pace import PROFILES
from exercises.play.activities import Mode, Setup
from exercises.play.duration import seconds_of
from exercises.play.moves import Answer, Move
from exercises.play.players import Player
from exercises.play.quiz_game import new_quiz_game, play
from exercises.play.robot import robot_move
from exercises.play.simulated import SimulatedPupil, next_move
from exercises.questions.calculations import parse_calculation
from exercises.questions.levels import EDITION, FIRST_EDITION
from exercises.questions.pace import Pace
from exercises.questions.question import Form
from exercises.questions.skills import WRITTEN
from exercises.randomness import Stream
from exercises.topics.catalogue import topics_at, topics_of
from trainer_app.content import journey, levels, shipped_rules

GAMES = 100
NEW_TOPICS = {
    *("division_facts", "remainders", "large_numbers"),
    *("column_subtraction", "column_multiplication", "short_division"),
}


def offered_at(level_id: str) -> set[str]:
    level = levels()[level_id]
    return {topic.id for topic in topics_at(level, level.switches)}


def plain_setup(seed: str, is_slow: bool = False) -> Setup:
    """A slow child stays steady however many answers are right."""
    level = levels()["cm"]
    rules, pace = shipped_rules()[level.rules], Pace(level.number, is_slow=is_slow)
    return Setup(
        Mode.GAME, rules, (Player("p", "cm", level.switches, pace=pace),), seed, rules.target
    )


def tally_of(setup: Setup, child: SimulatedPupil | None = None) -> Counter[str]:
    """With no `child`, every answer is right."""
    quiz, tally = new_quiz_game(setup.rules, setup.players, setup.target), Counter[str]()
    own, stage = offered_at("cm") - offered_at("ce2"), journey().stage_of(setup)
    while not quiz.is_over:
        move: Move = (
            Answer(child.answer(quiz.asking)[0])
            if child and quiz.asking
            else next_move(quiz, setup.seed)
        )
        if stage and stage.rival and quiz.player.robot and not quiz.asking:
            move = robot_move(quiz, setup.seed, stage.rival.strategy, stage.rival.habit)
        tally["seconds"] += round(seconds_of(quiz, move))
        quiz, attempt = play(quiz, move)
        if attempt and attempt.number == 1:
            question = attempt.question
            logged = parse_calculation(question.text)
            found = topics_of(logged, question.skill in WRITTEN.values()) if logged else ()
            ids = {topic.id for topic in found}
            tally.update(questions=1, own=int(bool(ids & own)), new=int(bool(ids & NEW_TOPICS)))
            tally["written"] += question.form is Form.COLUMNS
    return tally


def in_edition(setup: Setup, edition: int) -> Setup:
    child, *others = setup.players
    assert child.pace
    return replace(
        setup, players=(replace(child, pace=replace(child.pace, edition=edition)), *others)
    )


def report(name: str, setups: Iterable[Setup], profile: str = "") -> None:
    games = list(setups)
    for when, edition in (("before", FIRST_EDITION), ("after", EDITION)):
        child = None
        if its := PROFILES.get(profile):
            child = SimulatedPupil(Stream(name), slip=its.slip, gaps=its.gaps)
        tallies = [tally_of(in_edition(setup, edition), child) for setup in games]
        total, shares = (
            sum(tallies, Counter[str]()),
            [one["own"] / one["questions"] for one in tallies],
        )
        print(
            f"{name:24} {when:6} {total['questions'] / len(games):4.1f} questions,"
            f" {total['written'] / len(games):.1f} written,"
            f" {total['seconds'] / len(games) / 60:4.1f} min;"
            f" own {total['own'] / total['questions']:.0%} (least {min(shares):.0%},"
            f" a third in {mean(share >= 1 / 3 for share in shares):.0%} of games);"
            f" six new topics {total['new'] / total['questions']:.0%}"
        )


def main() -> None:
    seeds, level = list(map(str, range(GAMES))), levels()["cm"]
    report("new, all right", map(plain_setup, seeds))
    report("steady, all right", (plain_setup(seed, is_slow=True) for seed in seeds))
    for profile in ("ordinary", "weak"):
        report(f"new, {profile}", map(plain_setup, seeds), profile)
    stages = [trial_setup(one, level, seed) for one in journey().stages.values() for seed in "ab"]
    report("stages", stages)
    rested = [
        replace(one, players=(replace(one.players[0], needs=()), *one.players[1:]))
        for one in stages
    ]
    report("stages, no facts due", rested)


if __name__ == "__main__":
    main()
