"""A house rule may be worth a single point."""

import re
from dataclasses import replace

import pytest

from exercises.yams.rule_texts import bonus_rule, box_gives
from exercises.yams.rules import Bonus
from trainer_app.content import shipped_rules
from trainer_app.language.translation import words_in


@pytest.mark.parametrize(("language", "unit"), [("fr", "point"), ("de", "Punkt"), ("en", "point")])
def test_one_point_is_singular(language, unit):
    box = replace(shipped_rules()["yams"].box("full_house"), points=1)
    for rule in (box_gives(box), bonus_rule(Bonus(63, 1, False)), bonus_rule(Bonus(63, 1, True))):
        assert re.search(rf"\b1 (bonus )?{unit}\b", words_in(language).of(rule))
