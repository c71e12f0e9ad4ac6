"""Setting work, changing it, and seeing who has done it."""

from datetime import date

import streamlit as st

from trainer_app.language import formats
from trainer_app.records.games.work_done import WorkStatus, is_current, status_of
from trainer_app.records.school.assignments import (
    Assignment,
    assign,
    assignments_among,
    change_work,
    next_time,
    repeat,
    withdraw,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.homework_link import show_homework_link
from trainer_app.teacher.components.work_summary import (
    confirm_work,
    listed_pupils,
    show_left_out,
    show_played_instead,
    waited_for,
    work_title,
)
from trainer_app.teacher.pages.work.form import Wanted, changed_work, new_work
from trainer_app.teacher.shell.page_context import PageContext

# Holds the id of the work whose card is open to be changed or withdrawn.
_EDITED = "edited_work"


def show(context: PageContext) -> None:
    context.refresh_on_play()
    words = context.words
    setting, following = st.columns(2, gap="medium")
    with setting:
        widgets.heading(words("work.new"))
        with st.container(border=True), widgets.explaining(words):
            wanted = new_work(context)
            show_left_out(context, [wanted[:2]])
            if widgets.button(words("work.give", count=len(wanted.pupils)), "give", True):
                given = assign(context.folder, *wanted)
                _confirm(context, given, wanted)
        show_homework_link(context)
    with following:
        _work_set(context)


def _confirm(context: PageContext, given: int, work: Wanted | Assignment) -> None:
    words = context.words
    said = words("work.given" if given else "work.already")
    if given and work.starts > context.today:
        said = words("work.planned", day=formats.long_day(work.starts, words))
    confirm_work(context, said, [(work.pupils, work.tasks)])


def _work_set(context: PageContext) -> None:
    words, today, period = context.words, context.today, context.period
    found = assignments_among(context.folder, context.names)
    widgets.heading(words("work.set"))
    current = sorted(
        filter(is_current, found), key=lambda work: (work.starts > today, work.due < today)
    )
    if not current:
        widgets.text(words("work.nothing_set"), "note")
    for work in current:
        _card(context, work)
    first, last = period.first or date.min, period.last or date.max
    earlier = [work for work in found[::-1] if not is_current(work) and first <= work.due <= last]
    if earlier and st.toggle(words("work.earlier", number=len(earlier))):
        for work in earlier:
            _card(context, work)


def _card(context: PageContext, work: Assignment) -> None:
    words, status = context.words, status_of(context.folder, work, context.today)
    with st.container(border=True, gap="small"), widgets.explaining(words):
        widgets.text(work_title(context, work), tag="h3")
        if st.session_state.get(widgets.fresh(_EDITED)) == work.id:
            _edit(context, status)
            return
        widgets.points(_who_has_done_it(context, status))
        show_played_instead(context, status)
        show_left_out(context, [(work.pupils, work.tasks)])
        again = next_time(work, context.today)
        with st.container(horizontal=True):
            if st.button(words("work.edit"), f"edit_{work.id}"):
                st.session_state[widgets.fresh(_EDITED)] = work.id
                st.rerun()
            label = words("work.repeat", day=formats.short_day(again.due, words))
            if again.tasks and widgets.button(label, f"repeat_{work.id}"):
                _confirm(context, repeat(context.folder, work, context.today), again)


def _who_has_done_it(context: PageContext, status: WorkStatus) -> list[tuple[str, str]]:
    words, names, work = context.words, context.names, status.work
    if work.starts > context.today:
        lead = words("work.from", day=formats.long_day(work.starts, words))
        return [(lead, listed_pupils(context, [names[pupil] for pupil in work.pupils]))]
    lines = {
        "work.done_late": [names[pupil] for pupil in status.done_late],
        "work.done": [names[pupil] for pupil in status.done if pupil not in status.done_late],
    }
    return waited_for(context, status) + [
        (words(key, number=len(pupils)), listed_pupils(context, pupils))
        for key, pupils in lines.items()
        if pupils
    ]


def _edit(context: PageContext, status: WorkStatus) -> None:
    words, work = context.words, status.work
    # Once a colleague has changed this work, the form starts again from theirs.
    key = f"change_{hash(repr(work))}"
    wanted = changed_work(context, work, widgets.fresh(key))
    with st.container(horizontal=True):
        is_saved = widgets.button(words("work.save"), f"save_{key}", True)
        if st.button(words("work.cancel"), f"cancel_{work.id}"):
            del st.session_state[widgets.fresh(_EDITED)]
            st.rerun()
    with widgets.explaining(words):
        if is_saved:
            change_work(context.folder, work, *wanted)
            confirm_work(context, words("room.saved"), [wanted[:2]])
    with st.expander(words("work.withdraw")):
        losses = [
            words("withdraw.pupils", count=len(work.pupils)),
            words("withdraw.progress", done=len(status.done), all=len(work.pupils)),
        ]
        if widgets.confirmed(words("withdraw.sure"), words("withdraw.do"), work.id, losses):
            withdraw(context.folder, work.id, context.names)
            context.done(words("room.saved"))
