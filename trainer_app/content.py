"""The shipped content in `data/`: rule sets, levels, the journey, things, pictures and messages."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from exercises.messages import Text, YamsError, quoted, say
from exercises.questions.levels import Level, parse_levels
from exercises.questions.notation import Notation, parse_notations
from exercises.rewards.things import Catalogue, parse_catalogue
from exercises.yams.rule_file import BadRulesError, parse_rules
from exercises.yams.rules import Rules
from trainer_app.files import cause_of, decode, open_file

if TYPE_CHECKING:
    from exercises.journey.stages import Journey

_IN_WHEEL = Path(__file__).parent / "shipped"
DATA = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parent.parent / "data"
DEFAULT_LEVEL = "ce1"
DEFAULT_RULES = "yams"
MAX_RULE_FILE_BYTES = 20_000
_SHORT_GAMES = {"journey": "journey.title", "daily": "journey.daily"}


@cache
def levels() -> dict[str, Level]:
    return parse_levels((DATA / "levels.toml").read_text("utf-8"))


def find_level(name: str) -> Level:
    if name.lower() not in levels():
        raise YamsError("error.unknown_level", level=quoted(name), known=", ".join(levels()))
    return levels()[name.lower()]


@cache
def notation_of(language: str) -> Notation:
    notations = parse_notations((DATA / "notation.toml").read_text("utf-8"))
    return notations.get(language, notations["en"])


@cache
def shipped_rules() -> dict[str, Rules]:
    paths = sorted(DATA.glob("rules/*.toml"), key=lambda p: (p.stem != DEFAULT_RULES, p.stem))
    return {p.stem: parse_rules(p.read_text("utf-8"), p.stem, p.name) for p in paths}


@cache
def journey() -> "Journey":
    from exercises.journey.stages import parse_journey  # It loads all of play, which is slow.

    return parse_journey((DATA / "journey.toml").read_text("utf-8"))


@cache
def catalogue() -> Catalogue:
    return parse_catalogue((DATA / "things.toml").read_text("utf-8"))


def rules_name(rules: Rules) -> Text:
    if rules.id in _SHORT_GAMES and not rules.name:
        return say(_SHORT_GAMES[rules.id])
    return rules.name or (say(f"rules.{rules.id}") if rules.id in shipped_rules() else rules.id)


def find_rules(name: str) -> Rules:
    """A shipped rule set by its name, or any other by the path of its file."""
    if name in shipped_rules():
        return shipped_rules()[name]
    if name.lower().endswith(".toml") or Path(name[:255]).is_file():
        return read_rule_file(Path(name))
    raise BadRulesError("error.unknown_rules", name=quoted(name), known=", ".join(shipped_rules()))


def read_rule_file(path: Path) -> Rules:
    try:
        with open_file(path, "rb") as file:
            raw = file.read(MAX_RULE_FILE_BYTES + 1)
    except OSError as error:
        raise BadRulesError("error.cannot_read", file=str(path), cause=cause_of(error)) from error
    if len(raw) > MAX_RULE_FILE_BYTES:
        raise BadRulesError("error.too_large", file=path.name, limit="20 kB")
    return parse_rules(decode(raw), path.stem, path.name)


@cache
def pictures() -> list[str]:
    """The animals that stand for players."""
    return sorted(path.stem for path in DATA.glob("pictures/animals/*.svg"))


@cache
def pips() -> dict[str, list[list[int]]]:
    """Where each face's pips are, on a die 100 wide, for screen and paper alike."""
    return dict(json.loads((DATA / "pictures" / "pips.json").read_text("utf-8")))


@cache
def code_pictures() -> list[str]:
    """What picture codes are made of. A change here changes the code of every printed card."""
    return sorted(path.stem for path in DATA.glob("pictures/code/*.svg"))
