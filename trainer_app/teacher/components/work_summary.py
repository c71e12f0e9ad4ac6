"""A piece of work and its pupils in words, the same on Today and on its card."""

from collections.abc import Iterable
from typing import NoReturn

from trainer_app.language import formats
from trainer_app.records.games.work_done import WorkStatus
from trainer_app.records.school.assignments import Assignment, Task, left_out, task_for_adults
from trainer_app.reports.short_games import played_instead
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext

# Some pupils' ids, and the tasks that they are set.
Given = tuple[list[str], list[Task]]


def work_title(context: PageContext, work: Assignment) -> str:
    words = context.words
    what = formats.listed([words.of(task_for_adults(task)) for task in work.tasks], words)
    return words("work.title", what=what, day=formats.long_day(work.due, words))


def with_progress(context: PageContext, status: WorkStatus, pupil_id: str) -> str:
    """Their name, and how far they are if they have begun."""
    name, whole = context.names[pupil_id], sum(task.count for task in status.work.tasks)
    return f"{name} ({status.begun[pupil_id]}/{whole})" if pupil_id in status.begun else name


def show_played_instead(context: PageContext, status: WorkStatus) -> None:
    """Why a child who says "but I played!" is still waited for."""
    counts = played_instead(context.folder, status)
    if names := [f"{context.names[pupil_id]}\u00a0({count})" for pupil_id, count in counts.items()]:
        who = formats.listed(names, context.words)
        widgets.text(context.words("work.played_instead", who=who), "note")


def left_out_text(context: PageContext, work: Iterable[Given]) -> str:
    """Who gets no timed check of the tables, if anyone."""
    ids = {
        pupil.id
        for pupil_ids, tasks in work
        for pupil in left_out(context.pupils, tasks)
        if pupil.id in pupil_ids
    }
    names = formats.listed(
        [name for one, name in context.names.items() if one in ids], context.words
    )
    return context.words("no_sign.left_out", names=names) if ids else ""


def show_left_out(context: PageContext, work: Iterable[Given]) -> None:
    if text := left_out_text(context, work):
        widgets.text(text, "note")


def confirm_work(
    context: PageContext, message: str, work: Iterable[Given], page: str = ""
) -> NoReturn:
    context.done(f"{message} {left_out_text(context, work)}".strip(), page)
