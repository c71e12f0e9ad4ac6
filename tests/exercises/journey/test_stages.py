from dataclasses import replace
from statistics import mean

import pytest

from benchmarks.journey import played, trial_setup
from exercises.journey.goals import goal_text, is_reached, outcome_text, rivals_line
from exercises.journey.path_position import crowns, progress_along
from exercises.journey.stages import Goal
from exercises.yams.rule_file import rules_content
from exercises.yams.scoring import all_hands, score
from trainer_app.content import journey, levels
from trainer_app.language.translation import languages, words_in

STAGES = list(journey().stages.values())
PATH = ["a", "b", "c"]


def test_nine_lands_have_six_stages_each_and_end_with_their_own_rival():
    lands = journey().lands.values()
    assert [len(stages) for stages in lands] == [6] * 9
    assert len(STAGES) == 54
    assert len({stages[-1].rival for stages in lands}) == 9
    assert all(bool(one.rival) == (one.goal in (Goal.CHECK, Goal.BEAT)) for one in STAGES)


@pytest.mark.parametrize("level", levels().values(), ids=levels())
def test_every_stage_ends_in_three_to_ten_minutes_and_is_crowned_for_the_arithmetic(level):
    for stage in STAGES:
        minutes = []
        for misses, expected in ((0, 3), (1, 1)):
            setup = trial_setup(stage, level, f"{stage.id} {misses}")
            quiz, spent = played(stage, setup, misses)
            assert crowns(quiz.seats[0].stars, quiz.seats[0].solved) == expected
            minutes.append(spent)
            told = [goal_text(stage, setup), outcome_text(stage, setup, quiz)]
            told += filter(None, [rivals_line(stage, quiz, None)])
            assert all(words_in(language).of(text) for text in told for language in languages())
        assert 3 <= mean(minutes) <= 10, stage.id


@pytest.mark.parametrize("level", levels().values(), ids=levels())
def test_no_two_stages_are_the_same_game(level):
    games = {
        (rules_content(trial_setup(one, level, "").rules), one.goal, one.rival) for one in STAGES
    }
    assert len(games) == len(STAGES)


def test_the_youngest_score_50_at_most_in_a_box_and_the_oldest_always_meet_the_hard_tables():
    for stage in STAGES:
        young, old = (trial_setup(stage, levels()[one], "").rules for one in ("cp", "cm"))
        assert set(young.faces) <= {1, 2, 3, 4, 5, 6, 10}
        assert max(score(box, hand) for box in young.boxes for hand in all_hands(young.faces)) <= 50
        assert max(old.faces) >= 9


def test_a_goal_is_reached_when_the_sheet_says_so_and_only_then():
    seen = set()
    for stage_id in ("ten_dunes", "honey_pot", "crater", "five_comets", "crab_race"):
        stage = journey().stages[stage_id]
        for seed in range(10):
            setup = trial_setup(stage, levels()["ce1"], str(seed))
            quiz = played(stage, setup)[0]
            game = quiz.game
            own, bonus = game.sheets[0], setup.rules.bonus
            truth = {
                Goal.TARGET: own.total > (setup.target or 0),
                Goal.BONUS: bonus and own.upper >= bonus.threshold,
                Goal.NO_ZERO: 0 not in own.written.values(),
                Goal.BOX: own.written.get("yams") == 50,
                Goal.BEAT: own.total > game.sheets[-1].total,
            }[stage.goal]
            assert is_reached(stage, setup, quiz) == truth
            seen.add((stage.goal, truth))
    assert len(seen) == 10


def test_the_days_game_takes_about_three_minutes_on_one_sheet_for_every_level():
    for stage in journey().daily:
        setups = [trial_setup(stage, level, "day") for level in levels().values()]
        assert len({setup.rules for setup in setups}) == 1
        for setup in setups:
            minutes = mean(played(stage, replace(setup, seed=seed))[1] for seed in "ab")
            assert 2 <= minutes <= 3.75


def test_a_days_target_can_be_beaten_with_that_days_dice():
    for day in range(1, 29):
        stage = journey().of_the_day(f"2027-02-{day:02}")
        setup = trial_setup(stage, levels()["cp"], stage.id)
        assert is_reached(stage, setup, played(stage, setup)[0])


def test_crowns_count_half_and_four_in_five():
    assert [crowns(stars, 10) for stars in (0, 4, 5, 7, 8, 10)] == [1, 1, 2, 2, 3, 3]


def test_past_the_end_the_stage_left_longest_with_a_crown_to_win_comes_next():
    goes = [("a", 3), ("b", 1), ("gone", 3), ("c", 2)]
    assert progress_along(PATH, goes[:2]).next == "c"
    assert progress_along(PATH, goes).next == "b"
    assert progress_along(PATH, [*goes, ("b", 1)]).next == "c"
    everything = progress_along(PATH, [*goes, ("c", 3), ("b", 3), ("a", 1)])
    assert (everything.next, everything.best) == ("c", dict.fromkeys("abc", 3))
