import json
from dataclasses import replace
from hashlib import sha256
from itertools import product
from pathlib import Path

from exercises.worksheets.items import questions_of
from exercises.worksheets.kinds import items_of
from exercises.worksheets.recipe import Recipe, recipe_from_code
from trainer_app.content import levels, shipped_rules

FIXTURE = Path(__file__).parents[2] / "fixtures/worksheets-first-edition.json"


def digest_of(name):
    """Of one kind's or topic's sheets at each level, read back from their codes."""
    kind, _, topic = name.partition(" ")
    asked = []
    for seed, (level, times_sign) in enumerate(product(levels().values(), (True, False))):
        level, rules = replace(level, edition=1), shipped_rules()[level.rules]
        code = Recipe(kind, level, rules, "de", seed, times_sign=times_sign, topic=topic).code
        for item in items_of(recipe_from_code(code, levels().values(), [rules])):
            for one in questions_of(item):
                story = one.prompt.key if one.kind == "problem" else ""
                asked.append(f"{code} {one.text} {one.dice} {one.form} {story}")
    return sha256("".join(asked).encode()).hexdigest()[:12]


def test_every_kind_and_topic_of_the_first_edition_keeps_its_items():
    pinned = json.loads(FIXTURE.read_text("utf-8"))
    assert {name: digest_of(name) for name in pinned} == pinned
