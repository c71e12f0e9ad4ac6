"""How long the stages and the day's game last by the time model, and how they end."""

from collections.abc import Collection
from dataclasses import replace
from statistics import mean, median

from exercises.journey.goals import is_reached
from exercises.journey.stage_needs import stage_needs
from exercises.journey.stages import Goal, Stage
from exercises.play import activities
from exercises.play.activities import Setup
from exercises.play.duration import seconds_of
from exercises.play.moves import Answer, Move
from exercises.play.players import Player
from exercises.play.quiz_game import QuizGame, play
from exercises.play.robot import robot_move
from exercises.play.simulated import next_move
from exercises.questions.levels import Level
from exercises.questions.pace import Pace
from exercises.randomness import Stream
from exercises.tutor.learner import Learner
from trainer_app.content import journey, levels

SEEDS = 9


def trial_setup(stage: Stage, level: Level, seed: str) -> Setup:
    newcomer = Player("trial", level.id, level.switches, pace=Pace(level.number))
    needs = stage_needs(Learner(), level, level.switches, stages_played=0, today=0)
    return journey().setup(stage if stage.land else replace(stage, id=seed), newcomer, seed, needs)


def played(stage: Stage, setup: Setup, misses: float = 0.0) -> tuple[QuizGame, float]:
    """The ended game and its minutes. `misses` is the chance that a first try is wrong."""
    quiz, seconds, stream = activities.begin(setup), 0.0, Stream(setup.seed, "misses")
    assert isinstance(quiz, QuizGame)
    while not quiz.is_over:
        move: Move
        if quiz.asking and not quiz.asking.tries and stream.fraction() < misses:
            move = Answer(quiz.asking.question.answer + 1)
        elif stage.rival and quiz.player.robot and not quiz.asking:
            move = robot_move(quiz, setup.seed, stage.rival.strategy, stage.rival.habit)
        else:
            move = next_move(quiz, setup.seed)
        seconds += seconds_of(quiz, move)
        quiz, _ = play(quiz, move)
    return quiz, seconds / 60


def report(name: str, stages: Collection[Stage], level: Level, misses: float) -> None:
    minutes, reached = [], []
    for stage in stages:
        setups = [trial_setup(stage, level, f"{stage.id} {seed}") for seed in range(SEEDS)]
        games = [(setup, *played(stage, setup, misses)) for setup in setups]
        minutes.append(median(spent for _, _, spent in games))
        if stage.goal not in (Goal.FILL, Goal.CHECK):
            reached += [is_reached(stage, setup, quiz) for setup, quiz, _ in games]
    print(
        f"{name}, {level.id}, {misses:.0%} missed: {min(minutes):.1f} to {max(minutes):.1f} min,"
        f" median {median(minutes):.1f}; goals that hang on the dice reached {mean(reached):.0%}"
    )


def main() -> None:
    for name, stages in (("stages", journey().stages.values()), ("day", journey().daily)):
        for level in levels().values():
            for misses in (0.0, 0.25):
                report(name, stages, level, misses)


if __name__ == "__main__":
    main()
