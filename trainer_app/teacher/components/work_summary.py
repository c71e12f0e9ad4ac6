"""A piece of work and its pupils in words, the same on Today and on its card."""

from trainer_app.language import formats
from trainer_app.records.games.work_done import WorkStatus
from trainer_app.records.school.assignments import Assignment, task_for_adults
from trainer_app.reports.short_games import played_instead
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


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
