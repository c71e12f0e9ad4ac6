"""A piece of work and its pupils in words, the same on Today and on its card."""

from collections.abc import Iterable
from typing import NoReturn

from trainer_app.language import formats
from trainer_app.records.games.work_done import WorkStatus
from trainer_app.records.homework.receipts import not_covered
from trainer_app.records.school.assignments import Assignment, Task, left_out, task_for_adults
from trainer_app.reports.short_games import played_instead
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.week_summary import file_note, with_notes
from trainer_app.teacher.shell.page_context import PageContext

FEW_PUPILS = 8
# Some pupils' ids, and the tasks that they are set.
Given = tuple[list[str], list[Task]]


def work_title(context: PageContext, work: Assignment) -> str:
    words = context.words
    what = formats.listed([words.of(task_for_adults(task)) for task in work.tasks], words)
    return words("work.title", what=what, day=formats.long_day(work.due, words))


def listed_pupils(context: PageContext, names: list[str]) -> str:
    is_everyone = len(names) > FEW_PUPILS and names == list(context.names.values())
    return (
        context.words("work.whole_class") if is_everyone else formats.listed(names, context.words)
    )


def is_known_late(context: PageContext, status: WorkStatus) -> bool:
    """Work that may have been done at home, after the last file, is not called late."""
    unknown = not_covered(context.folder, status.not_done, status.work.due)
    return status.is_late and len(unknown) < len(status.not_done)


def waited_for(context: PageContext, status: WorkStatus) -> list[tuple[str, str]]:
    """Those who have not finished, line by line. It says nothing of days that no file covers."""
    words, whole = context.words, sum(task.count for task in status.work.tasks)
    lines = dict[str, list[str]]()
    last_files = not_covered(context.folder, status.not_done, status.work.due)
    for pupil in status.not_done:
        day = last_files.get(pupil)
        told = day if day and day >= status.work.starts else None
        if status.is_late and not day:
            key = "work.late"
        elif pupil in status.begun:
            key = "work.begun"
        elif day:
            key = "work.not_begun_by_then" if told else "week_standing.nothing_received"
        else:
            key = "work.not_begun"
        progress = f"{status.begun[pupil]}/{whole}" if pupil in status.begun else ""
        name = with_notes(context.names[pupil], progress, file_note(told, words))
        lines.setdefault(key, []).append(name)
    return [
        (words(key, number=len(lines[key])), listed_pupils(context, lines[key]))
        for key in sorted(lines, reverse=True)
    ]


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


def confirm_work(context: PageContext, message: str, work: Iterable[Given]) -> NoReturn:
    context.done(f"{message} {left_out_text(context, work)}".strip())
