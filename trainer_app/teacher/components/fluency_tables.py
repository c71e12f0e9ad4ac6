"""Fluency results week by week, for a class or for one pupil."""

from collections.abc import Sequence
from datetime import date

from exercises.play.fluency import CHECKS, Check
from trainer_app.language import formats
from trainer_app.records.games.finished_games import FinishedGame
from trainer_app.records.games.fluency_results import Conditions, results_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage.times import monday_of
from trainer_app.reports.fluency import conditions_text, rate_text
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.widgets import Cell
from trainer_app.teacher.shell.page_context import PageContext

Line = tuple[Pupil, Conditions, list[FinishedGame]]


def of_the_class(context: PageContext) -> None:
    if not show_results(context, context.pupils):
        widgets.text(context.words("fluency.none_yet"))


def show_results(context: PageContext, pupils: Sequence[Pupil]) -> bool:
    """Returns whether there are any."""
    first, last = context.period.first, context.period.last
    lines = [
        (pupil, conditions, results)
        for pupil in pupils
        for conditions, results in results_of(context.folder, pupil.id, first, last).items()
    ]
    if lines:
        widgets.heading(context.words("fluency.title"), context.words("fluency.note"))
    for check in CHECKS.values():
        if own := [line for line in lines if line[1].check is check]:
            _table(context, check, own)
    return bool(lines)


def _table(context: PageContext, check: Check, lines: list[Line]) -> None:
    words = context.words
    weeks = sorted({_monday(result) for _, _, results in lines for result in results})
    has_rates = any(rate_text(conditions, words) for _, conditions, _ in lines)
    header = [
        words("room.pupil"),
        words("fluency.conditions"),
        *[words("fluency.expected")] * has_rates,
        *(formats.short_day(week, words) for week in weeks),
    ]
    rows: list[list[str | Cell]] = [
        [
            context.names[pupil.id],
            conditions_text(conditions, words),
            *[rate_text(conditions, words)] * has_rates,
            *(_cell([one.total for one in results if _monday(one) == week]) for week in weeks),
        ]
        for pupil, conditions, results in lines
    ]
    widgets.text(words.of(check.name), tag="h3")
    widgets.table(header, rows, check.id)


def _monday(result: FinishedGame) -> date:
    return monday_of(result.time.date())


def _cell(totals: list[int]) -> Cell:
    return Cell(", ".join(map(str, totals)), max(totals, default=-1))
