"""Fluency results in words, for the teacher's tables."""

from exercises.play.timed_round import QUESTIONS_WITH_NO_CLOCK
from trainer_app.language.translation import Words
from trainer_app.records.games.fluency_results import Conditions


def conditions_text(conditions: Conditions, words: Words) -> str:
    """`on paper, in 1 min`."""
    if not conditions.seconds:
        return words("fluency.with_no_clock", number=QUESTIONS_WITH_NO_CLOCK)
    key = "fluency.on_paper" if conditions.is_on_paper else "fluency.on_screen"
    return words(key, time=_duration(conditions.seconds, words))


def rate_text(conditions: Conditions, words: Words) -> str:
    """`12 in 1 min (CE1)`, or nothing where no rate is known."""
    check, level = conditions.check, conditions.level
    rate = check.rate(level, words.language)
    if rate is None:
        return ""
    time = _duration(check.seconds, words)
    return words("fluency.rate", rate=rate, time=time, level=words(f"level.{level}"))


def _duration(seconds: int, words: Words) -> str:
    minutes, rest = divmod(seconds, 60)
    if rest:
        return words("fluency.minutes_and_seconds", minutes=minutes, seconds=rest)
    return words("fluency.minutes", minutes=minutes)
