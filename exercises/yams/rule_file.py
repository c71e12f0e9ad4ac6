"""Rule sets to and from the tables of their TOML file (docs/rule-sets.md)."""

import json
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeVar

from exercises.messages import Text, YamsError, quoted, say
from exercises.yams.dice import HAND_SIZE
from exercises.yams.rule_syntax import syntax_fault
from exercises.yams.rules import Bonus, Box, Count, Figure, Rules

MAX_FACE = 10
MAX_LOWER_BOXES = 10
MAX_POINTS = 200
MAX_TARGET = 999
MAX_NAME = 30
# Typographic spaces, and the joiners of Indian scripts and emoji, which `isprintable` refuses.
_WRITING_MARKS = re.compile(r"[\u00a0\u2000-\u200a\u200c\u200d\u202f\u3000]")

Choice = TypeVar("Choice", bound=StrEnum)

_KEYS = ("name", "faces", "target", "bonus", "box")
_DETAIL_OF = {
    Figure.FACE: ["face"],
    Figure.ALIKE: ["size"],
    Figure.RUN: ["size"],
    Figure.EXACTLY: ["dice"],
}


class BadRulesError(YamsError):
    """The rule set cannot be played as it is written."""


class _Table:
    """One table of the file. Its errors name the file, the table and the key."""

    def __init__(self, values: object, where: Text) -> None:
        if not isinstance(values, Mapping):
            raise BadRulesError("error.rules_table", where=where)
        self.values = values
        self.where = where

    def refuse(self, key: str, expected: Text) -> BadRulesError:
        if key not in self.values:
            return BadRulesError(
                "error.rules_missing", where=self.where, key=key, expected=expected
            )
        value = self.values[key]
        found = quoted(f'"{value}"' if isinstance(value, str) else value)
        return BadRulesError(
            "error.rules_value", where=self.where, key=key, found=found, expected=expected
        )

    def allow_only(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                raise BadRulesError(
                    "error.rules_key", where=self.where, key=quoted(key), known=", ".join(keys)
                )

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value = self.values.get(key, default)
        if type(value) is not int or not low <= value <= high:
            raise self.refuse(key, say("expected.number", low=low, high=high))
        return value

    def numbers(self, key: str, among: Collection[int], expected: Text) -> tuple[int, ...]:
        values = self.values.get(key)
        if not isinstance(values, list) or any(
            type(value) is not int or value not in among for value in values
        ):
            raise self.refuse(key, expected)
        return tuple(sorted(values))

    def choice(self, key: str, options: list[Choice], default: Choice | None = None) -> Choice:
        for option in options:
            if self.values.get(key, default) == option:
                return option
        raise self.refuse(key, " | ".join(options))

    def name(self) -> str:
        name = self.values.get("name", "")
        if not isinstance(name, str) or len(name) > MAX_NAME:
            raise self.refuse("name", say("expected.name", limit=MAX_NAME))
        if not _WRITING_MARKS.sub("", name).isprintable():
            raise self.refuse("name", say("expected.visible_name"))
        return name


def parse_rules(text: str, rules_id: str, source: str) -> Rules:
    """Read a rule-set file. `source` is what errors call it."""
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        fault = syntax_fault(text, error, source)
        raise BadRulesError(fault.key, **fault.values) from error
    _Table(table, source).allow_only(*_KEYS)
    return rules_from_table(table, rules_id, source)


def rules_from_table(values: object, rules_id: str, source: str) -> Rules:
    """A stage's table may also have a `triple_round`, which the solver and a file may not."""
    table = _Table(values, source)
    table.allow_only(*_KEYS, "triple_round")
    expected_faces = say("expected.faces", high=MAX_FACE)
    faces = table.numbers("faces", range(1, MAX_FACE + 1), expected_faces)
    if len(faces) < 2 or len(set(faces)) < len(faces):
        raise table.refuse("faces", expected_faces)
    listed = table.values.get("box")
    if not isinstance(listed, list) or not listed:
        raise table.refuse("box", say("expected.boxes"))
    boxes = tuple(
        _box(_Table(box, say("expected.in_box", source=source, number=number)), faces)
        for number, box in enumerate(listed, start=1)
    )
    rules = Rules(
        id=rules_id,
        faces=faces,
        boxes=boxes,
        bonus=_bonus(_Table(table.values["bonus"], f"{source} [bonus]"))
        if "bonus" in table.values
        else None,
        target=table.number("target", 1, MAX_TARGET) if "target" in table.values else None,
        name=table.name(),
        triple_round=table.number("triple_round", 0, len(boxes), default=0),
    )
    _check_together(rules, source)
    return rules


def rules_to_table(rules: Rules) -> dict[str, Any]:
    """The inverse of `rules_from_table`."""
    table: dict[str, Any] = {"name": rules.name} if rules.name else {}
    table["faces"] = list(rules.faces)
    if rules.target is not None:
        table["target"] = rules.target
    if rules.bonus:
        table["bonus"] = vars(rules.bonus).copy()
    if rules.triple_round:
        table["triple_round"] = rules.triple_round
    table["box"] = [_box_to_table(box) for box in rules.boxes]
    return table


@lru_cache(maxsize=64)
def rules_content(rules: Rules) -> str:
    """All that scoring depends on, as JSON: not the rule set's name or target."""
    return json.dumps(rules_to_table(replace(rules, name="", target=None)), sort_keys=True)


def rules_to_toml(rules: Rules) -> str:
    def value(item: object) -> str:
        if isinstance(item, dict):
            return "{ " + ", ".join(f"{key} = {value(one)}" for key, one in item.items()) + " }"
        return json.dumps(item, ensure_ascii=False)

    table = rules_to_table(rules)
    boxes = "".join(f"  {value(box)},\n" for box in table.pop("box"))
    return "".join(f"{key} = {value(one)}\n" for key, one in table.items()) + f"box = [\n{boxes}]\n"


def counts_for(figure: Figure) -> list[Count]:
    return list(Count) if figure is Figure.ALIKE else [Count.NONE, Count.ALL]


def _box_to_table(box: Box) -> dict[str, Any]:
    table = {**vars(box), "dice": list(box.dice), "figure": box.figure.value}
    table["count"] = "" if box.is_upper else box.count.value
    return {key: value for key, value in table.items() if value}


def _box(table: _Table, faces: tuple[int, ...]) -> Box:
    box_id = table.values.get("id")
    if not isinstance(box_id, str) or not re.fullmatch(r"[a-z][a-z0-9_]{0,29}", box_id):
        raise table.refuse("id", say("expected.id"))
    figure = table.choice("figure", list(Figure))
    scoring = [] if figure is Figure.FACE else ["count", "points"]
    table.allow_only("id", "name", "figure", *_DETAIL_OF.get(figure, []), *scoring)
    if figure is Figure.FACE:
        face = table.number("face", faces[0], faces[-1])
        if face not in faces:
            raise table.refuse("face", " | ".join(map(str, faces)))
        return Box(box_id, figure, Count.MATCHING, face=face, name=table.name())
    if figure in (Figure.HIGH, Figure.LOW):
        count = table.choice("count", [Count.ALL], Count.ALL)
        return Box(box_id, figure, count, table.number("points", 0, 0, 0), name=table.name())
    count = table.choice("count", counts_for(figure), Count.NONE)
    if count is Count.NONE:
        points = table.number("points", 1, MAX_POINTS)
    else:
        points = table.number("points", 0, MAX_POINTS, default=0)
    size = table.number("size", 2, HAND_SIZE) if figure in (Figure.ALIKE, Figure.RUN) else 0
    if figure is Figure.RUN and not any(set(range(low, low + size)) <= set(faces) for low in faces):
        raise table.refuse("size", say("expected.possible_run"))
    dice: tuple[int, ...] = ()
    if figure is Figure.EXACTLY:
        dice = table.numbers("dice", faces, say("expected.hand"))
        if len(dice) != HAND_SIZE:
            raise table.refuse("dice", say("expected.hand"))
    return Box(box_id, figure, count, points, size=size, dice=dice, name=table.name())


def _bonus(table: _Table) -> Bonus:
    table.allow_only("threshold", "points", "plus_excess")
    plus_excess = table.values.get("plus_excess", False)
    if not isinstance(plus_excess, bool):
        raise table.refuse("plus_excess", "true | false")
    return Bonus(
        table.number("threshold", 1, 300), table.number("points", 1, MAX_POINTS), plus_excess
    )


def _check_together(rules: Rules, source: str) -> None:
    if len(rules.lower) > MAX_LOWER_BOXES:
        raise BadRulesError("error.rules_too_many", where=source, limit=MAX_LOWER_BOXES)
    for place, box in enumerate(rules.boxes):
        for earlier in rules.boxes[:place]:
            if earlier.id == box.id or (box.is_upper and earlier.face == box.face):
                raise BadRulesError("error.rules_twice", where=source, box=box.id)
    figures = [box.figure for box in rules.boxes]
    if (figures.count(Figure.HIGH), figures.count(Figure.LOW)) not in ((0, 0), (1, 1)):
        raise BadRulesError("error.rules_high_low", where=source)
    if rules.bonus and rules.bonus.threshold > HAND_SIZE * sum(box.face for box in rules.upper):
        raise BadRulesError("error.rules_bonus_too_far", where=source)
