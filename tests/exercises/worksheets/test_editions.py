import json
from dataclasses import replace
from hashlib import sha256
from itertools import product
from pathlib import Path

import pytest

from exercises.worksheets.items import questions_of
from exercises.worksheets.kinds import items_of
from exercises.worksheets.recipe import Recipe, recipe_from_code
from trainer_app.content import levels, shipped_rules

FIXTURES = Path(__file__).parents[2] / "fixtures"


def digest_of(name, edition):
    """Of one kind's or topic's sheets at each level, read back from their codes."""
    kind, _, topic = name.partition(" ")
    asked = []
    for seed, (level, times_sign) in enumerate(product(levels().values(), (True, False))):
        level, rules = replace(level, edition=edition), shipped_rules()[level.rules]
        code = Recipe(kind, level, rules, "de", seed, times_sign=times_sign, topic=topic).code
        for item in items_of(recipe_from_code(code, levels().values(), [rules])):
            for one in questions_of(item):
                story = one.prompt.key if one.kind == "problem" else ""
                asked.append(f"{code} {one.text} {one.dice} {one.form} {story}")
    return sha256("".join(asked).encode()).hexdigest()[:12]


@pytest.mark.parametrize(("edition", "ordinal"), [(1, "first"), (2, "second")])
def test_every_kind_and_topic_of_an_edition_keeps_its_items(edition, ordinal):
    """If this fails, raise `EDITION`, and draw the new items only for it."""
    pinned = json.loads((FIXTURES / f"worksheets-{ordinal}-edition.json").read_text("utf-8"))
    assert {name: digest_of(name, edition) for name in pinned} == pinned
