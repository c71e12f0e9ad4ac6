from hashlib import sha256

import pytest

from exercises.play.fluency import CHECKS, CheckTime, checks_for
from exercises.randomness import Stream
from trainer_app.content import levels

CASES = [(check, level) for level in levels() for check in checks_for(levels()[level].switches)]


@pytest.mark.parametrize(("check", "level"), CASES)
def test_every_seed_climbs_the_same_ladder_and_a_sheet_repeats_nothing(check, level):
    ladder, seen = check.ladder(level), set()
    for seed in range(20):
        sheet = check.calculations(level, Stream(seed), check.on_paper)
        assert all(one in ladder[place % len(ladder)] for place, one in enumerate(sheet))
        assert len(set(sheet)) == len(sheet)
        seen.add(tuple(sheet))
    assert len(seen) == 20


@pytest.mark.parametrize(("check", "level"), CASES)
def test_numbers_stay_within_the_levels_range(check, level):
    largest = {"cp": 100, "ce1": 1000}.get(level, 10_000)
    for rung in check.ladder(level):
        assert all(0 < number <= largest for one in rung for number in (*one.terms, one.answer))


def test_a_seed_keeps_its_calculations_for_the_codes_of_printed_sheets():
    sheets = [check.calculations(level, Stream(1), 30) for check, level in CASES]
    text = " ".join(one.solved for sheet in sheets for one in sheet)
    assert sha256(text.encode()).hexdigest()[:12] == "e5efa6ed6882"


def test_there_is_no_rate_for_cm_or_outside_french():
    check = CHECKS["fluency_addition"]
    assert [check.rate(level, "fr") for level in levels()] == [8, 12, 15, None]
    assert check.rate("ce1", "de") is None
    assert [check.seconds_with(time) for time in CheckTime] == [60, 80, 120, 0]
