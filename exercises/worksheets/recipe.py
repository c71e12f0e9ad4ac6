"""All that makes a sheet, and the code that stands for it on paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from math import prod

from exercises.messages import YamsError, quoted
from exercises.questions.levels import Level, Switch, Switches
from exercises.worksheets.aims import AIMS, MOST_AIMS, Aim
from exercises.yams.rule_file import rules_content
from exercises.yams.rules import Rules

VERSION = 1
SEEDS = 1 << 24
# A code holds places in these lists: add to their ends only.
KINDS = (
    "hands",
    "best-box",
    "totals",
    "missing-die",
    "find-the-mistake",
    "facts",
    "score-sheet",
    "rules",
)
PAPERS = ("a4", "letter")
_LANGUAGES = ("", "fr", "de", "en")

_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", " -–_")
# The seed, then the kind, level, rules, language, paper, large print and × sign.
_RANGES = (SEEDS, 16, 8, 1 << 13, 8, 2, 2, 2)
_AIM_RANGE = 181
_CHOICE_SYMBOLS, _AIM_SYMBOLS, _CHECK_SYMBOLS = 10, 6, 3
# A prime, so that any one wrong symbol and any two swapped ones change the check.
_CHECK_MODULUS = 32749


@dataclass(frozen=True)
class Recipe:
    """For a score sheet, `seed` is the number of players."""

    kind: str
    level: Level
    rules: Rules
    language: str
    seed: int
    paper: str = "a4"
    large_print: bool = False
    times_sign: bool = True
    aims: tuple[Aim, ...] = ()

    @property
    def switches(self) -> Switches:
        others = self.level.switches - {Switch.TIMES_SIGN, Switch.DICE_ONLY}
        return others | {Switch.TIMES_SIGN} if self.times_sign else others

    @property
    def code(self) -> str:
        choices = (
            self.seed,
            KINDS.index(self.kind),
            self.level.number,
            _fingerprint(self.rules),
            _LANGUAGES.index(self.language) if self.language in _LANGUAGES else 0,
            PAPERS.index(self.paper),
            self.large_print,
            self.times_sign,
        )
        body = _spell(VERSION, 1) + _spell(_packed(choices, _RANGES), _CHOICE_SYMBOLS)
        if self.aims:
            places = [AIMS.index(aim) + 1 for aim in self.aims]
            body += _spell(_packed(places, [_AIM_RANGE] * len(places)), _AIM_SYMBOLS)
        symbols = body + _check(body)
        return "-".join(symbols[start : start + 4] for start in range(0, len(symbols), 4))


def recipe_from_code(code: str, levels: Iterable[Level], rule_sets: Iterable[Rules]) -> Recipe:
    symbols = code[:100].upper().translate(_LOOK_ALIKES)
    body, check = symbols[:-_CHECK_SYMBOLS], symbols[-_CHECK_SYMBOLS:]
    is_whole = len(body) - 1 - _CHOICE_SYMBOLS in (0, _AIM_SYMBOLS)
    if not is_whole or not set(symbols) <= set(_SYMBOLS) or check != _check(body):
        raise YamsError("error.code_mistyped", code=quoted(code))
    choices = _unpacked(_number(body[1 : 1 + _CHOICE_SYMBOLS]), _RANGES)
    seed, kind, level, fingerprint, language, paper, large_print, times_sign = choices
    places = _unpacked(_number(body[1 + _CHOICE_SYMBOLS :]), [_AIM_RANGE] * MOST_AIMS)
    rules = next((rules for rules in rule_sets if _fingerprint(rules) == fingerprint), None)
    if _number(body[0]) != VERSION or kind >= len(KINDS) or max(places) > len(AIMS):
        raise YamsError("error.code_newer", code=quoted(code))
    if rules is None:
        raise YamsError("error.code_rules", code=quoted(code))
    found = next((known for known in levels if known.number == level), None)
    if found is None or language >= len(_LANGUAGES):
        raise YamsError("error.code_newer", code=quoted(code))
    return Recipe(
        KINDS[kind],
        found,
        rules,
        _LANGUAGES[language] or _LANGUAGES[1],
        seed,
        PAPERS[paper],
        bool(large_print),
        bool(times_sign),
        tuple(AIMS[place - 1] for place in places if place),
    )


def _fingerprint(rules: Rules) -> int:
    return int.from_bytes(sha256(rules_content(rules).encode()).digest()) % _RANGES[3]


def _packed(values: Iterable[int], ranges: Iterable[int]) -> int:
    sizes = list(ranges)
    return sum(value * prod(sizes[:place]) for place, value in enumerate(values))


def _unpacked(number: int, ranges: Iterable[int]) -> list[int]:
    sizes = list(ranges)
    return [number // prod(sizes[:place]) % size for place, size in enumerate(sizes)]


def _spell(number: int, length: int) -> str:
    return "".join(_SYMBOLS[digit] for digit in _unpacked(number, [32] * length))


def _number(symbols: str) -> int:
    return _packed(map(_SYMBOLS.index, symbols), [32] * len(symbols))


def _check(body: str) -> str:
    return _spell((_number(body) * 32**_CHECK_SYMBOLS + len(body)) % _CHECK_MODULUS, _CHECK_SYMBOLS)
