"""Setting up what a child asks to play."""

from dataclasses import replace

from exercises.messages import YamsError
from exercises.play.activities import Mode, Setup
from exercises.play.players import Player, Strength
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS
from exercises.tutor.drills import plan_round
from exercises.tutor.first_check import FIRST_CHECK, plan_check
from exercises.yams.game import MAX_PLAYERS
from trainer_app.content import levels
from trainer_app.pupil.home.entering import owing_a_code
from trainer_app.pupil.home.next_step import is_outdated
from trainer_app.pupil.home.screens import target_of
from trainer_app.pupil.visit import Visit
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.journal import Journal
from trainer_app.records.links.kept import weakest_at_school
from trainer_app.records.school import seeds
from trainer_app.records.school.challenges import challenges_of
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.storage import times


def start_game(visit: Visit) -> Journal:
    """Alone, unless the request names friends, guests or a robot."""
    pupil, rules = visit.pupil, rules_of(visit.folder, visit.pupil)
    friends, guests = visit.field("friends", list, []), visit.field("guests", int, 0)
    robot = visit.field("robot", str, "")
    if not 0 <= guests < MAX_PLAYERS - len(friends) - bool(robot):
        raise YamsError("error.player_count", limit=MAX_PLAYERS)
    if robot not in ("", *Strength) or not all(isinstance(friend, str) for friend in friends):
        raise YamsError("error.bad_request")
    if robot == Strength.PERFECT and not visit.host.can_advise(rules):
        raise YamsError("error.too_large_to_solve")
    if owing_a_code(visit, friends):
        raise YamsError("error.friend_needs_code")
    players = [get_pupil(visit.folder, one).player for one in dict.fromkeys([pupil.id, *friends])]
    players += [replace(pupil.player, pupil="")] * guests
    players += [Player(robot=Strength(robot))] if robot else []
    target = target_of(visit, pupil, rules) if len(players) == 1 else None
    real_dice = visit.field("realDice", bool, False)
    if real_dice and not rules.has_ordinary_dice:
        raise YamsError("error.no_real_dice")
    setup = Setup(Mode.GAME, rules, tuple(players), seeds.new_seed(), target, real_dice=real_dice)
    return visit.host.games.start(pupil.id, setup)


def start_practice(visit: Visit) -> Journal:
    pupil, topic = visit.pupil, visit.field("topic", str, MIXED)
    if topic not in (*TOPICS, FIRST_CHECK):
        raise YamsError("error.bad_request")
    for paused in visit.host.games.of(pupil.id):
        is_other_topic = "topic" in visit.body and paused.setup.topic != topic
        if paused.setup.mode is Mode.PRACTICE and is_other_topic:
            visit.host.games.stop(pupil.id, paused)
    learner, day = learner_of(visit.folder, pupil.id), times.now().toordinal()
    level, rules = levels()[pupil.level], rules_of(visit.folder, pupil)
    stream, weakest = Stream(seeds.new_seed()), weakest_at_school(visit.folder, pupil)
    setup = Setup(Mode.PRACTICE, rules, (pupil.player,), topic=topic)
    if topic == FIRST_CHECK:
        setup = replace(setup, first_step=list(levels()).index(pupil.level))
        drills = plan_check(list(levels().values()), pupil.switches, stream, setup.first_step)
    else:
        drills = plan_round(learner, level, pupil.switches, TOPICS[topic], day, stream, weakest)
    return visit.host.games.start(pupil.id, replace(setup, drills=tuple(drills)))


def join_challenge(visit: Visit) -> Journal:
    pupil, games = visit.pupil, visit.host.games
    begun = next((one for one in games.of(pupil.id) if one.setup.mode is Mode.CHALLENGE), None)
    if begun and not is_outdated(visit, pupil, begun):
        return begun
    with visit.folder.writing():
        for challenge in challenges_of(visit.folder, {pupil.id}, only_waiting=True):
            if begun:
                games.stop(pupil.id, begun)
            rules, players = challenge.rules, (pupil.player,)
            target = target_of(visit, replace(pupil, target=None), rules)
            setup = Setup(Mode.CHALLENGE, rules, players, challenge.seed, target)
            return games.start(pupil.id, replace(setup, challenge=challenge.id))
    raise YamsError("error.challenge_played")
