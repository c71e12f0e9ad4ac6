"""Seeded games in which the sheet's operations are asked."""

from functools import cache
from itertools import product

from benchmarks.journey import trial_setup
from exercises.play.activities import begin
from exercises.play.players import Player, Strength
from exercises.play.quiz_game import new_quiz_game, play
from exercises.play.robot import robot_move
from exercises.play.simulated import next_move
from exercises.questions.pace import Pace
from exercises.yams.strategy import like_a_child
from trainer_app.content import journey, levels, shipped_rules

ROBOT = Player(robot=Strength.CLEVER)


def child(level, ease=0, without=(), **fields):
    found = levels()[level]
    switches = found.switches - set(without)
    return Player("p", level, switches, pace=Pace(found.number, ease), **fields)


def table(*players, rules="yams"):
    return new_quiz_game(shipped_rules()[rules], players, 185 if len(players) == 1 else None)


def stage_at(stage_id, level, seed=""):
    return begin(trial_setup(journey().stages[stage_id], levels()[level], seed))


def played_out(quiz, seed):
    """Each question with the game as it then stood, and the ended game."""
    asked = []
    while not quiz.is_over:
        if quiz.asking:
            asked.append((quiz.asking.question, quiz))
        if quiz.player.robot and not quiz.asking:
            quiz, _ = play(quiz, robot_move(quiz, seed, like_a_child))
        else:
            quiz, _ = play(quiz, next_move(quiz, seed))
    return asked, quiz


@cache
def asked_in_games(seeds=2):
    games = [stage_at(one.id, level) for one in journey().lands["island"] for level in levels()]
    games += [table(child("cm"), rules=rules) for rules in shipped_rules()]
    games += [table(child("cm", earlier_totals=(150, 207, 96)), child("ce2"), ROBOT)]
    numbered = enumerate(product(games, range(seeds)))
    return [one for number, (quiz, _) in numbered for one in played_out(quiz, str(number))[0]]
