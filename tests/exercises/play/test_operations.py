import json
from dataclasses import replace

import pytest

from benchmarks.own_topics import in_edition, plain_setup, tally_of
from exercises.messages import YamsError
from exercises.play.activities import setup_from_table, setup_to_table
from exercises.play.moves import Answer
from exercises.play.players import player_from_table, player_to_table
from exercises.play.quiz_game import shown_totals
from exercises.play.retracing import Logged, turns_of
from exercises.questions.calculations import Operation
from exercises.questions.levels import FIRST_EDITION, Switch
from exercises.questions.pace import LEAST_EASE
from exercises.questions.question import Form, Kind
from exercises.questions.skills import Skill
from exercises.yams.rule_file import parse_rules, rules_to_toml
from tests.exercises.play.operation_games import (
    ROBOT,
    asked_in_games,
    child,
    played_out,
    stage_at,
    table,
)
from tests.exercises.playing import after, choosing, turn
from trainer_app.content import journey, levels

DIVISIONS = (Operation.QUOTIENT, Operation.REMAINDER)


def questions(quiz, seed="1"):
    return [question for question, _ in played_out(quiz, seed)[0]]


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_third_of_a_cm_game_is_the_levels_own_and_it_is_little_longer(is_slow):
    setups = [plain_setup(str(seed), is_slow) for seed in range(8)]
    now = [tally_of(setup) for setup in setups]
    before = [tally_of(in_edition(setup, FIRST_EDITION)) for setup in setups]
    assert all(3 * one["own"] >= one["questions"] and one["written"] <= 4 for one in now)
    assert sum(one["questions"] for one in now) <= 1.2 * sum(one["questions"] for one in before)


def test_a_division_that_is_switched_off_is_never_asked():
    def divisions(*without):
        asked = questions(table(child("cm", without=without)))
        return {one.form for one in asked if one.calculation.operation in DIVISIONS}

    assert divisions() == {Form.WRITTEN, Form.COLUMNS}
    assert divisions(Switch.WRITTEN_DIVISION) == {Form.WRITTEN}
    assert divisions(Switch.WRITTEN_DIVISION, Switch.DIVISION) == set()


def test_with_no_times_sign_and_no_columns_neither_is_shown():
    without = (Switch.TIMES_SIGN, Switch.COLUMNS, Switch.WRITTEN_DIVISION)
    for one in questions(table(child("cm", without=without), ROBOT)):
        assert one.calculation.operation is not Operation.PRODUCT
        assert one.form is not Form.COLUMNS


def test_a_child_who_struggles_gets_a_gentle_one_in_place_of_a_division():
    def third_turn(ease):
        quiz, _ = turn(table(child("cm", ease)), "66612", "sixes")
        quiz, second = turn(quiz, "55512", "fives")
        return second[-1], " ".join(turn(quiz, "44412", "fours")[1])

    gentle, third = third_turn(LEAST_EASE)
    assert "00" in gentle
    assert "÷" not in third
    assert "÷" in third_turn(0)[1]


@pytest.mark.parametrize(
    ("level", "dice", "box", "asked", "skill"),
    [
        ("cp", "44412", "fours", ["4 + 4 + 4 = ?", "12 + 12 = ?", "24 + 12 = ?"], None),
        ("ce1", "44423", "fours", ["4 × 3 = ?", "12 × 3 = ?"], Skill.MULTIPLICATION_FACTS),
        ("cm", "99967", "nines", ["9 × 3 = ?", "27 × 3 = ?"], Skill.COLUMN_MULTIPLICATION),
    ],
)
def test_a_triple_round_is_written_once_it_is_worked_out(level, dice, box, asked, skill):
    quiz = stage_at("great_wave", level)
    for other in ("pair", "chance"):
        quiz, _ = turn(quiz, dice, other)
    points, total = (
        quiz.sheet.would_score(quiz.game.rules.box(box), [*map(int, dice)]),
        quiz.sheet.total,
    )
    tripling = after(choosing(quiz, dice, box), Answer(points))
    assert box not in tripling.sheet.written
    assert skill in (None, tripling.asking.question.skill)
    quiz, texts = turn(quiz, dice, box)
    assert texts[: len(asked)] == asked
    assert (quiz.sheet.written[box], quiz.sheet.total) == (3 * points, total + 3 * points)
    assert turn(quiz, dice, "three_of_a_kind")[0].sheet.written["three_of_a_kind"] == sum(
        map(int, dice)
    )


def test_only_a_stage_played_alone_has_a_triple_round():
    for stage in journey().stages.values():
        if stage.triple_round:
            assert not any((stage.rival, stage.goal == "bonus", "high" in stage.lower))
    with pytest.raises(YamsError):
        parse_rules(rules_to_toml(stage_at("great_wave", "cm").game.rules), "own", "own.toml")


def test_the_gap_to_a_rival_is_in_columns_and_gives_no_total_away():
    gaps = [
        (one, quiz)
        for seed in "123"
        for one, quiz in played_out(table(child("cm"), child("ce2"), ROBOT), seed)[0]
        if one.kind is Kind.RIVAL_GAP
    ]
    assert Skill.COLUMN_SUBTRACTION in {one.skill for one, _ in gaps}
    for one, quiz in gaps:
        assert set(one.calculation.terms) <= {shown_totals(quiz, seat).total for seat in range(3)}


@pytest.mark.parametrize("level", list(levels()))
def test_every_level_meets_each_idea_of_the_island_in_its_own_size(level):
    asked = [
        one
        for one, quiz in asked_in_games()
        if quiz.seats[0].player.level == level and quiz.game.rules.id == "journey"
    ]
    ideas = {Kind.WORTH_IN_DICE, Kind.TRIPLE, Kind.RIVAL_GAP, Kind.SHARE, Kind.MEAN}
    assert ideas <= {one.kind for one in asked}
    if level in ("cp", "ce1"):
        assert not {one.calculation.operation for one in asked} & set(DIVISIONS)
    if level == "cp":
        assert max(one.answer for one in asked) <= 100
        assert not any("×" in one.text for one in asked if one.form is not Form.HIDDEN)


def test_a_set_up_keeps_its_operations_and_one_stored_without_them_has_none():
    player = child("cm", earlier_totals=(150, 207), idea=journey().stages["logbook"].idea)
    setup = replace(plain_setup(""), rules=stage_at("logbook", "cm").game.rules, players=(player,))
    assert setup_from_table(json.loads(json.dumps(setup_to_table(setup)))) == setup
    stored = json.loads(json.dumps(player_to_table(child("cm", without=[Switch.DIVISION]))))
    del stored["pace"]["edition"], stored["idea"], stored["ends_with_a_mean"]
    kinds = {one.kind for one in questions(table(player_from_table(stored), ROBOT))}
    assert not kinds & {Kind.TREASURE, Kind.MEAN, Kind.RIVAL_GAP, Kind.SHARE}


@pytest.mark.parametrize("stage", ["logbook", "fair_shares"])
def test_the_operations_are_traced_to_their_turns(stage):
    asked, quiz = played_out(stage_at(stage, "cm"), "1")
    logged = [
        Logged(
            one.kind,
            one.dice,
            one.box.id if one.box else "",
            one.text,
            one.skill is Skill.COLUMN_ADDITION,
        )
        for one, _ in asked
    ]
    turns = turns_of(logged, quiz.game.rules, quiz.game.turns, quiz.target)
    kinds = (Kind.TRIPLE, Kind.TREASURE, Kind.SHARE, Kind.LEFT_OVER)
    found = [
        (number, len(then.game.turns) - (one.kind is not Kind.TRIPLE))
        for number, (one, then) in zip(turns, asked, strict=True)
        if one.kind in kinds
    ]
    assert found
    assert all(number == true for number, true in found)
