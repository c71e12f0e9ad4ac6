from dataclasses import replace
from functools import cache
from itertools import combinations, product
from statistics import mean

import pytest

from exercises.yams.rule_file import parse_rules
from exercises.yams.scoring import Sheet
from exercises.yams.solver.advisor import TableAdvisor
from exercises.yams.solver.size import is_solvable
from exercises.yams.solver.table import solve
from trainer_app.content import shipped_rules

YAMS = shipped_rules()["yams"]
FACES = '{id="a", figure="face", face=1}, {id="c", figure="face", face=3}'
TINY = [
    f'faces=[1,3]\nbonus={{threshold=10, points=7}}\nbox=[{FACES}, {{id="h", figure="high"}}, {{id="l", figure="low"}}]',
    f'faces=[1,2,3]\nbonus={{threshold=8, points=5, plus_excess=true}}\nbox=[{FACES}, {{id="x", figure="alike", size=4, count="figure", points=3}}]',
    'faces=[1,2]\nbox=[{id="f", figure="full_house", points=9}]',
    'faces=[1,2]\nbox=[{id="a", figure="face", face=2}]',
]


@cache
def advisor_of(rules):
    return TableAdvisor(rules, solve(rules).tobytes())


def by_enumeration(rules):
    @cache
    def before_a_turn(written):
        sheet = Sheet(rules, dict(written))
        return rolling(written, (), 3) if sheet.empty_boxes else sheet.total

    @cache
    def rolling(written, kept, rolls):
        throws = product(rules.faces, repeat=5 - len(kept))
        return mean(holding(written, tuple(sorted(kept + throw)), rolls - 1) for throw in throws)

    @cache
    def holding(written, dice, rolls):
        sheet = Sheet(rules, dict(written))
        values = [
            before_a_turn(frozenset(sheet.with_hand(box, dice).written.items()))
            for box in sheet.empty_boxes
        ]
        keeps = {keep for size in range(5) for keep in combinations(dice, size)} if rolls else ()
        return max(values + [rolling(written, keep, rolls) for keep in keeps])

    return before_a_turn


@pytest.mark.parametrize("text", TINY, ids=range(len(TINY)))
def test_a_tiny_rule_set_agrees_with_plain_enumeration(text):
    rules = parse_rules(text, "tiny", "tiny")
    exact, advisor, sheet = by_enumeration(rules), advisor_of(rules), Sheet(rules)
    for box in reversed(rules.boxes):
        assert advisor.expected_total(sheet) == pytest.approx(
            exact(frozenset(sheet.written.items())), abs=1e-4
        )
        sheet = sheet.with_hand(box, (1, 1, *[rules.faces[-1]] * 3))


@pytest.mark.parametrize(
    ("name", "known"), [("yams", 245.870775), ("yams-strict", 243.989733), ("yam", 220.101536)]
)
def test_the_means_are_those_of_an_independent_solver(name, known):
    rules = shipped_rules()[name]
    assert advisor_of(rules).expected_total(Sheet(rules)) == pytest.approx(known, abs=0.001)


def test_the_command_advises_and_rebuilds_a_damaged_cache(yams, tmp_path):
    written = "ones=3,twos=6,threes=9,fours=12,fives=15,sixes=18"
    asked = ["advise", "--rules", "yams-mini", "--written", written, "--data", tmp_path]
    assert yams.json(*asked) == {"expected_total": pytest.approx(63 + 70 / 3, abs=0.001)}
    [table] = tmp_path.glob("cache/*")
    whole = table.read_bytes()
    table.write_bytes(whole[:-8] + b"\1" * 8)
    assert yams.json(*asked, "--dice", "6,1,4,3,5", "--rolls-left", 1) == {
        "expected_total": 85,
        "keep": [4, 5, 6],
    }
    assert table.read_bytes() == whole
    assert yams.json(*asked, "--dice", "6,1,4,3,5", "--rolls-left", 0) == {
        "expected_total": 82,
        "box": "chance",
    }


def test_high_and_low_in_place_of_chance_can_be_solved_and_a_huge_rule_set_cannot():
    yam = shipped_rules()["yam"]
    house = replace(YAMS, boxes=(*YAMS.boxes[:-1], yam.box("high"), yam.box("low")))
    assert is_solvable(house)
    assert not is_solvable(replace(house, faces=tuple(range(1, 11))))
