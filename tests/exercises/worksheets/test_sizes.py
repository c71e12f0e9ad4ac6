"""A sheet holds work of its level's size, and of what its class has been taught."""

from dataclasses import replace
from itertools import combinations, product

import pytest

from exercises.questions.calculations import Operation
from exercises.questions.levels import Switch
from exercises.questions.question import Form
from exercises.questions.skills import Skill
from exercises.topics.size import is_too_easy
from exercises.tutor.facts import fact
from exercises.worksheets.kinds import items_of
from exercises.worksheets.recipe import CLASS_SWITCHES, Recipe, as_taught, recipe_from_code
from trainer_app.content import levels, shipped_rules

RULES = shipped_rules()["yams"]


def asked(kind, level, seed, **choices):
    return [item.question for item in items_of(Recipe(kind, level, RULES, "de", seed, **choices))]


@pytest.mark.parametrize(("kind", "topic"), [("drill", "mixed"), ("facts", ""), ("hands", "")])
def test_no_calculation_comes_from_two_years_below(kind, topic):
    for name, seed in product(("ce2", "cm"), range(15)):
        level = levels()[name]
        for question in asked(kind, level, seed, topic=topic):
            made = question.calculation
            if made.operation is Operation.RULE:
                continue
            if (kind, name) == ("hands", "cm"):  # Five dice can do no more.
                assert made.answer >= 15, made
            else:
                assert not is_too_easy(made, level), made


def test_a_childs_own_weak_fact_is_asked_however_small():
    aim = fact(Skill.MULTIPLICATION_FACTS, 2, 3)
    for kind in ("facts", "hands"):
        assert 6 in [one.answer for one in asked(kind, levels()["cm"], 1, aims=(aim,))]


def test_a_drills_code_holds_what_the_class_is_taught():
    level, codes = levels()["cm"], set()
    for size in range(len(CLASS_SWITCHES) + 1):
        for switches in map(frozenset, combinations(CLASS_SWITCHES, size)):
            recipe = Recipe(
                "drill", as_taught(level, "drill", switches), RULES, "de", topic="mixed"
            )
            assert recipe_from_code(recipe.code, [level], [RULES]) == recipe
            codes.add(recipe.code)
    assert len(codes) == 2 ** len(CLASS_SWITCHES)


def test_a_mixed_sheet_ends_with_written_methods_that_the_class_knows():
    def written(level):
        pages = [asked("drill", level, seed, topic="mixed") for seed in range(8)]
        assert all(one.form is not Form.COLUMNS for page in pages for one in page[:-2])
        return {one.skill for page in pages for one in page if one.form is Form.COLUMNS}

    level = levels()["cm"]
    without = replace(level, switches=level.switches - {Switch.WRITTEN_DIVISION})
    assert written(level) - written(without) == {Skill.SHORT_DIVISION}
    assert written(levels()["cp"]) == set()
