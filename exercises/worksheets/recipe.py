"""All that makes a sheet, and the code that stands for it on paper."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import compress
from math import prod
from string import ascii_lowercase

from exercises.messages import YamsError, quoted
from exercises.play.fluency import CHECKS
from exercises.questions.calculations import Calculation
from exercises.questions.levels import EDITION, FIRST_EDITION, Level, Switch, Switches
from exercises.topics.catalogue import TOPICS
from exercises.topics.size import is_too_easy
from exercises.worksheets.aims import AIMS, MOST_AIMS, Aim
from exercises.yams.game import MAX_PLAYERS
from exercises.yams.rule_file import rules_content
from exercises.yams.rules import Rules

SEEDS = 1 << 24
DRILL, FLUENCY = "drill", "fluency"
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
    DRILL,
    FLUENCY,
)
# The kinds that are on one topic, and the number that a code holds for each topic.
SHEET_TOPICS = {
    DRILL: {name: topic.number for name, topic in TOPICS.items()},
    FLUENCY: {name: number for number, name in enumerate(CHECKS)},
}
PAPERS = ("a4", "letter")
_LANGUAGE_PLACES = {"fr": 1, "de": 2, "en": 3}
# Place 0 is in old codes that did not keep their language, and have always given French.
_LANGUAGES = ("fr", *_LANGUAGE_PLACES)
# Any other language takes this place, and its two or three letters are added to the code.
_OTHER_LANGUAGE = 4
_LETTERS = " " + ascii_lowercase
FOR_PLAYING = ("score-sheet", "rules")
USUAL_PLAYERS = 4

_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", " -–_")
# The seed (or the players, on a sheet for playing), then the kind, level, rules, language, paper,
# large print and × sign.
_RANGES = (SEEDS, 16, 8, 1 << 13, 8, 2, 2, 2)
_AIM_RANGE = 181
# From the second edition on, a drill's code holds these switches of the class after its topic.
CLASS_SWITCHES = (Switch.TEN_TO_BOTH, Switch.COLUMNS, Switch.DIVISION, Switch.WRITTEN_DIVISION)
_TOPIC_RANGES = (64, *[2] * len(CLASS_SWITCHES))
_LETTER_RANGES = (len(_LETTERS),) * 3
_CHOICE_SYMBOLS, _LANGUAGE_SYMBOLS, _AIM_SYMBOLS, _CHECK_SYMBOLS = 10, 3, 6, 3
# A prime, so that any one wrong symbol and any two swapped ones change the check.
_CHECK_MODULUS = 32749


@dataclass(frozen=True)
class Recipe:
    """A sheet of exercises has a `seed`, and `aims` or a `topic`. One for playing has `players`."""

    kind: str
    level: Level
    rules: Rules
    language: str
    seed: int = 0
    paper: str = "a4"
    large_print: bool = False
    times_sign: bool = True
    aims: tuple[Aim, ...] = ()
    players: int = USUAL_PLAYERS
    topic: str = ""

    @property
    def switches(self) -> Switches:
        others = self.level.switches - {Switch.TIMES_SIGN, Switch.DICE_ONLY}
        return others | {Switch.TIMES_SIGN} if self.times_sign else others

    def is_beneath(self, calculation: Calculation, years_behind: int = 0) -> bool:
        """Whether it is too easy for the sheet, unless the child needs it."""
        is_sized = self.level.edition > FIRST_EDITION and self.times_sign
        return is_sized and is_too_easy(calculation, self.level, years_behind)

    @property
    def code(self) -> str:
        choices = (
            self.players if self.kind in FOR_PLAYING else self.seed,
            KINDS.index(self.kind),
            self.level.number,
            _fingerprint(self.rules),
            _LANGUAGE_PLACES.get(self.language, _OTHER_LANGUAGE),
            PAPERS.index(self.paper),
            self.large_print,
            self.times_sign,
        )
        body = _spell(self.level.edition, 1) + _spell(_packed(choices, _RANGES), _CHOICE_SYMBOLS)
        if self.language not in _LANGUAGE_PLACES:
            letters = map(_LETTERS.index, self.language)
            body += _spell(_packed(letters, _LETTER_RANGES), _LANGUAGE_SYMBOLS)
        if self.topic:
            held = [one in self.level.switches for one in _held(self.kind, self.level.edition)]
            topic = SHEET_TOPICS[self.kind][self.topic]
            body += _spell(_packed([topic, *held], _TOPIC_RANGES), _AIM_SYMBOLS)
        elif self.aims:
            places = [AIMS.index(aim) + 1 for aim in self.aims]
            body += _spell(_packed(places, [_AIM_RANGE] * len(places)), _AIM_SYMBOLS)
        symbols = body + _check(body)
        return "-".join(symbols[start : start + 4] for start in range(0, len(symbols), 4))


def as_taught(level: Level, kind: str, switches: Switches) -> Level:
    """The level, with those of a class's switches that a code of this kind holds."""
    held = frozenset(_held(kind, level.edition))
    return replace(level, switches=level.switches - held | switches & held)


def _held(kind: str, edition: int) -> tuple[Switch, ...]:
    return CLASS_SWITCHES if kind == DRILL and edition > FIRST_EDITION else ()


def recipe_from_code(code: str, levels: Iterable[Level], rule_sets: Iterable[Rules]) -> Recipe:
    body = _checked_body(code)
    version, choices, rest = body[0], body[1 : 1 + _CHOICE_SYMBOLS], body[1 + _CHOICE_SYMBOLS :]
    number, kind, level, fingerprint, language_place, paper, large_print, times_sign = _unpacked(
        _number(choices), _RANGES
    )
    language, aims = _read_language(language_place, rest)
    places = _unpacked(_number(aims), [_AIM_RANGE] * MOST_AIMS)
    rules = next((rules for rules in rule_sets if _fingerprint(rules) == fingerprint), None)
    is_known = FIRST_EDITION <= _number(version) <= EDITION
    if not is_known or kind >= len(KINDS):
        raise YamsError("error.code_newer", code=quoted(code))
    if rules is None:
        raise YamsError("error.code_rules", code=quoted(code))
    found = next((known for known in levels if known.number == level), None)
    if found is None or not language:
        raise YamsError("error.code_newer", code=quoted(code))
    topics = {number: name for name, number in SHEET_TOPICS.get(KINDS[kind], {}).items()}
    topic, *held = _unpacked(_number(aims), _TOPIC_RANGES)
    is_a_topic = topic in topics and _number(aims) < prod(_TOPIC_RANGES)
    if not (is_a_topic if topics else max(places) <= len(AIMS)):
        raise YamsError("error.code_newer", code=quoted(code))
    switches = frozenset(compress(CLASS_SWITCHES, held))
    is_for_playing = KINDS[kind] in FOR_PLAYING
    return Recipe(
        kind=KINDS[kind],
        level=as_taught(replace(found, edition=_number(version)), KINDS[kind], switches),
        rules=rules,
        language=language,
        seed=0 if is_for_playing else number,
        paper=PAPERS[paper],
        large_print=bool(large_print),
        times_sign=bool(times_sign),
        aims=tuple(AIMS[place - 1] for place in places if place and not topics),
        topic=topics.get(topic, ""),
        players=min(max(number, 1), MAX_PLAYERS) if is_for_playing else USUAL_PLAYERS,
    )


def _checked_body(code: str) -> str:
    """The code's symbols without their check, however it was typed."""
    symbols = code[:100].upper().translate(_LOOK_ALIKES)
    body, check = symbols[:-_CHECK_SYMBOLS], symbols[-_CHECK_SYMBOLS:]
    added = (0, _LANGUAGE_SYMBOLS, _AIM_SYMBOLS, _LANGUAGE_SYMBOLS + _AIM_SYMBOLS)
    is_whole = len(body) - 1 - _CHOICE_SYMBOLS in added
    if not is_whole or not set(symbols) <= set(_SYMBOLS) or check != _check(body):
        raise YamsError("error.code_mistyped", code=quoted(code))
    return body


def _read_language(place: int, symbols: str) -> tuple[str, str]:
    """The language, empty if this release has no such place, and the symbols that follow it."""
    if place != _OTHER_LANGUAGE:
        return _LANGUAGES[place] if place < len(_LANGUAGES) else "", symbols
    letters = _unpacked(_number(symbols[:_LANGUAGE_SYMBOLS]), _LETTER_RANGES)
    return "".join(_LETTERS[letter] for letter in letters).strip(), symbols[_LANGUAGE_SYMBOLS:]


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
