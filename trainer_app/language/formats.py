"""Dates, numbers and lists as each language writes them."""

import re
from collections.abc import Sequence
from datetime import date

from babel.dates import format_date, format_skeleton, get_month_names
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from trainer_app.language.translation import Words


def long_day(day: date, words: Words) -> str:
    written = format_skeleton("MMMMd", day, locale=words.language)
    return f"{weekday(day, words)}{words.grammar.after_weekday}{_with_first_day(written, words)}"


def weekday(day: date, words: Words) -> str:
    return format_date(day, "EEEE", locale=words.language)


def short_day(day: date, words: Words) -> str:
    return _with_first_day(format_skeleton("MMMd", day, locale=words.language), words)


def full_date(day: date, words: Words) -> str:
    return _with_first_day(format_date(day, "long", locale=words.language), words)


def day_number(number: int, words: Words) -> str:
    return _with_first_day(str(number), words)


def days_between(first: date, last: date, words: Words) -> str:
    return " – ".join(short_day(day, words) for day in dict.fromkeys([first, last]))


def month_name(month: int, words: Words) -> str:
    return str(get_month_names("wide", "stand-alone", words.language)[month])


def term_name(number: int, count: int, words: Words) -> str:
    keys = {2: "terms.half", 3: "terms.third"}
    return words(keys.get(count, "terms.other"), number=number)


def percent(part: float, whole: float, words: Words) -> str:
    """Rounded down, so that it never shows a threshold that was not reached."""
    return format_percent(100 * part // whole / 100, locale=words.language)


def seconds(value: float, words: Words) -> str:
    return f"{format_decimal(value, '0.0', locale=words.language)}\u00a0s"


def listed(items: Sequence[str], words: Words) -> str:
    # Babel fills its pattern with `str.format` again and again, so names go in afterwards.
    pattern = format_list(["%s"] * len(items), locale=words.language)
    return pattern % tuple(items)


def _with_first_day(written: str, words: Words) -> str:
    """French writes "1er janvier", which Babel's patterns cannot say."""
    return re.sub(r"^1\b", words.grammar.first_of_month, written)
