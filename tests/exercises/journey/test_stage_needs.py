from dataclasses import replace
from statistics import mean

import pytest

from benchmarks.journey import played, trial_setup
from exercises.journey.stage_needs import StageNeeds, stage_needs
from exercises.play.players import Player
from exercises.questions.calculations import add, multiply
from exercises.questions.levels import Switch
from exercises.questions.skills import skill_of
from exercises.tutor.facts import fact_of
from exercises.tutor.learner import Evidence, Learner
from trainer_app.content import journey, levels

STAGES = list(journey().stages.values())


def needs_after(level, missed, right=20, without=()):
    learner, found = Learner(), levels()[level]
    answers = [(one, False) for one in missed * 3] + [
        (add(30, more), True) for more in range(right)
    ]
    for calculation, is_right in answers:
        learner.observe(Evidence(skill_of(calculation), calculation, 0, is_right, level=level))
    return stage_needs(learner, found, found.switches - set(without), 0, 0)


def faces_of(stage, level, needs):
    return journey().setup(stage, Player("p", level), "", needs).rules.faces


def test_weak_facts_are_asked_and_their_table_comes_onto_the_dice():
    needs = needs_after("ce2", [multiply(9, 3), multiply(9, 4)])
    assert {multiply(9, 3), multiply(9, 4)} <= set(needs.facts)
    assert faces_of(STAGES[0], "ce2", needs) == (4, 5, 6, 7, 8, 9)
    assert faces_of(STAGES[0], "ce2", StageNeeds()) == (2, 3, 4, 5, 6, 7)


def test_a_child_who_struggles_keeps_the_usual_dice():
    assert needs_after("ce2", [multiply(9, 3)], right=0).faces == ()


def test_no_product_is_asked_of_a_child_with_no_times_sign():
    needs = needs_after("ce2", [multiply(9, 3), add(8, 7)], without=[Switch.TIMES_SIGN])
    assert needs.facts == (add(8, 7),)


def test_a_fact_that_is_weak_at_school_is_asked_at_home():
    level, weak = levels()["ce1"], multiply(7, 4)
    assert stage_needs(Learner(), level, level.switches, 0, 0, [fact_of(weak)]).facts == (weak,)


@pytest.mark.parametrize(("level", "largest"), [("cp", 6), ("ce2", 9)])
def test_moved_dice_keep_their_shape_and_the_levels_numbers_and_todays_never_move(level, largest):
    for stage in STAGES[:18]:
        usual = faces_of(stage, level, StageNeeds())
        for wanted in (1, largest, 10):
            faces = faces_of(stage, level, StageNeeds(faces=(wanted,)))
            assert len({face - was for face, was in zip(faces, usual, strict=True)}) == 1
            assert 1 <= faces[0] < faces[-1] <= max(largest, *usual)
    day = journey().of_the_day("2027-02-01")
    assert faces_of(day, level, StageNeeds(faces=(1, 2))) == (1, 2, 3, 4, 5, 6)


def test_needs_take_the_place_of_follow_ups_so_that_a_stage_keeps_its_length():
    longer = []
    # A stage's idea has already taken the place of its follow-ups.
    for stage in (one for one in STAGES[::3] if not one.idea):
        setup = trial_setup(stage, levels()["ce2"], stage.id)
        child, *rival = setup.players
        plain = replace(setup, players=(replace(child, needs=()), *rival))
        (quiz, minutes), (_, usual) = played(stage, setup), played(stage, plain)
        assert (len(child.needs), quiz.seats[0].pacing.needs) == (5, ())
        longer.append(minutes - usual)
    assert abs(mean(longer)) < 0.2
