import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.messages import YamsError
from exercises.questions.calculations import multiply
from exercises.tutor.diagnosis import diagnose
from exercises.tutor.facts import fact_of
from exercises.worksheets.aims import AIMS
from exercises.worksheets.items import BestBox, MissingDie, SheetToFinish, ToCheck, effort
from exercises.worksheets.kinds import items_of
from exercises.worksheets.recipe import KINDS, PAPERS, SEEDS, Recipe, recipe_from_code
from exercises.yams.scoring import score
from trainer_app.content import levels, shipped_rules
from trainer_app.printing.worksheets import Worksheet

PINNED = json.loads(
    (Path(__file__).parents[2] / "fixtures/worksheet-codes.json").read_text("utf-8")
)
PLAIN = Recipe("hands", levels()["ce1"], shipped_rules()["yams"], "fr", 1)
RECIPES = st.builds(
    Recipe,
    level=st.sampled_from(list(levels().values())),
    rules=st.sampled_from(list(shipped_rules().values())),
    kind=st.sampled_from(KINDS[:6]),
    language=st.sampled_from(["fr", "de", "en", "es", "gsw", "zzz"]),
    seed=st.integers(0, SEEDS - 1),
    paper=st.sampled_from(PAPERS),
    large_print=st.booleans(),
    times_sign=st.booleans(),
    aims=st.lists(st.sampled_from(AIMS), max_size=4, unique=True).map(tuple),
)


def read(code):
    return recipe_from_code(code, levels().values(), shipped_rules().values())


@given(RECIPES)
def test_a_code_is_short_and_gives_its_recipe_back_however_it_is_typed(recipe):
    assert len(recipe.code) <= (24 if recipe.language in ("fr", "de", "en") else 28)
    assert (
        read(recipe.code) == read(recipe.code.lower().replace("-", " ").replace("0", "o")) == recipe
    )


@pytest.mark.parametrize("language", ["fr", "es"])
def test_any_wrong_missing_or_swapped_symbol_is_refused(language):
    code = replace(PLAIN, language=language, aims=("table_4",)).code.replace("-", "")
    typos = {
        code[:at] + symbol + code[at + 1 :]
        for at in range(len(code))
        for symbol in [*"0123456789ABCDEFGHJKMNPQRSTUVWXYZ", ""]
    }
    typos |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(len(code) - 1)}
    for typo in typos - {code}:
        with pytest.raises(YamsError, match="code_mistyped"):
            read(typo)


@pytest.mark.parametrize(
    ("code", "kind", "players", "language"),
    [
        ("1700-00BC-M5H0-0X", "score-sheet", 7, "de"),
        ("1100-00BC-MNG3-04", "score-sheet", 1, "fr"),
        ("1A00-0GBC-MNHZ-J7", "rules", 10, "en"),
        ("1330-008C-M5G5-NM", "hands", 4, "fr"),
    ],
)
def test_an_old_code_keeps_its_players_and_its_language(code, kind, players, language):
    recipe = read(code)
    assert (recipe.kind, recipe.players, recipe.language) == (kind, players, language)
    assert read(recipe.code) == recipe


def test_a_printed_code_gives_the_same_items_in_every_release():
    """If this fails, add a generator version. Never change the fixture's entries."""
    for code, items in PINNED.items():
        found = Worksheet(read(code)).summary()["items"]
        assert (
            "|".join(" ".join(str(value) for value in item.values()) for item in found) == items
        ), code


@pytest.mark.parametrize("kind", KINDS[:6])
def test_every_page_is_full_has_no_repeat_and_agrees_with_the_engine(kind):
    for seed, (level, rules) in enumerate(product(levels().values(), shipped_rules().values())):
        aims = tuple(AIMS[(seed * 37 + step * 41) % len(AIMS)] for step in range(seed % 5))
        recipe = Recipe(kind, level, rules, "fr", seed, times_sign=level.id != "cp", aims=aims)
        items = items_of(recipe)
        assert len(items) == {"best-box": 6, "totals": 2, "facts": 12}.get(kind, 10)
        asked = {(i.question.box, tuple(sorted(i.question.dice)), i.question.text) for i in items}
        assert len(asked) == len(items)
        for item in items:
            check(item, rules)
        if kind in ("hands", "facts", "missing-die"):
            assert list(map(effort, items[1:])) == sorted(map(effort, items[1:]))


def check(item, rules):
    question = item.question
    if question.box:
        assert question.answer == score(question.box, question.dice)
    match item:
        case BestBox():
            points = sorted(score(option.box, question.dice) for option in item.options)
            assert 0 < points[-2] < points[-1] == question.answer
        case MissingDie():
            visible = question.dice[: item.hidden] + question.dice[item.hidden + 1 :]
            assert [
                f for f in rules.faces if score(question.box, (*visible, f)) == question.answer
            ] == [item.face]
        case ToCheck():
            assert diagnose(question, item.written) == item.mistake
        case SheetToFinish():
            assert (question.answer, item.sheet.empty_boxes) == (item.sheet.total, [])


def test_figures_come_often_and_some_hands_only_nearly_score():
    questions = [
        item.question for seed in range(30) for item in items_of(replace(PLAIN, seed=seed))
    ]
    assert 0.1 < sum(question.answer == 0 for question in questions) / 300 < 0.3
    assert (
        sum(bool(q.answer and not q.box.is_upper and q.box.id != "chance") for q in questions) / 300
        > 0.2
    )


def test_a_personal_sheet_holds_the_childs_facts_and_mistakes():
    weak = fact_of(multiply(4, 3)), fact_of(multiply(7, 8))
    for seed in range(20):
        recipe = replace(PLAIN, seed=seed, aims=(*weak, "carry_written"))
        assert weak[0] in {fact_of(item.question.calculation) for item in items_of(recipe)[1:]}
        assert set(weak) <= {
            fact_of(item.question.calculation) for item in items_of(replace(recipe, kind="facts"))
        }
        assert "carry_written" in {
            item.mistake for item in items_of(replace(recipe, kind="find-the-mistake"))
        }
