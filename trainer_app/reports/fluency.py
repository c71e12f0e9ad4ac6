"""Fluency results in words, for the teacher's tables and the parents' report."""

from exercises.play.fluency import CHECKS
from exercises.play.timed_round import QUESTIONS_WITH_NO_CLOCK
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.records.games.fluency_results import Conditions, results_of
from trainer_app.records.school.school_year import Period
from trainer_app.records.storage.folder import Folder

# What one line of the parents' report can hold. The first result always stays.
RESULTS_IN_A_LINE = 8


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


def lines_for_parents(
    folder: Folder, pupil_id: str, period: Period, words: Words
) -> list[dict[str, object]]:
    found, lines = results_of(folder, pupil_id, period.first, period.last), []
    for conditions in sorted(found, key=lambda one: list(CHECKS).index(one.check.id)):
        first, *later = found[conditions]
        rate = rate_text(conditions, words)
        line: dict[str, object] = {
            "name": words.of(conditions.check.name),
            "conditions": conditions_text(conditions, words),
            "results": [
                (str(result.total), formats.short_day(result.time.date(), words))
                for result in (first, *later[1 - RESULTS_IN_A_LINE :])
            ],
            "rate": (rate, words("fluency.expected")) if rate else None,
        }
        lines.append(line)
    return lines


def _duration(seconds: int, words: Words) -> str:
    minutes, rest = divmod(seconds, 60)
    if rest:
        return words("fluency.minutes_and_seconds", minutes=minutes, seconds=rest)
    return words("fluency.minutes", minutes=minutes)
