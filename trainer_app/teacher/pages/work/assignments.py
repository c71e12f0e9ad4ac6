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
from trainer_app.teacher import widgets
from trainer_app.teacher.homework_link import show_homework_link
from trainer_app.teacher.pages.work.form import FEW_PUPILS, changed_work, new_work
from trainer_app.teacher.room import Room
from trainer_app.teacher.work_lines import show_played_instead, with_progress, work_title

# Holds the id of the work whose card is open to be changed or withdrawn.
_EDITED = "edited_work"


def show(room: Room) -> None:
    room.watch()
    words = room.words
    setting, following = st.columns(2, gap="medium")
    with setting:
        widgets.heading(words("work.new"))
        with st.container(border=True), widgets.explaining(words):
            wanted = new_work(room)
            if widgets.button(words("work.give", count=len(wanted.pupils)), "give", True):
                given = assign(room.folder, *wanted)
                _confirm(room, given, wanted.starts)
        show_homework_link(room)
    with following:
        _work_set(room)


def _confirm(room: Room, given: int, starts: date) -> None:
    words = room.words
    if not given:
        room.done(words("work.already"))
    if starts > room.today:
        room.done(words("work.planned", day=formats.long_day(starts, words)))
    room.done(words("work.given"))


def _work_set(room: Room) -> None:
    words, today, period = room.words, room.today, room.period
    found = assignments_among(room.folder, room.names)
    widgets.heading(words("work.set"))
    current = sorted(
        filter(is_current, found), key=lambda work: (work.starts > today, work.due < today)
    )
    if not current:
        widgets.text(words("work.nothing_set"), "note")
    for work in current:
        _card(room, work)
    first, last = period.first or date.min, period.last or date.max
    earlier = [work for work in found[::-1] if not is_current(work) and first <= work.due <= last]
    if earlier and st.toggle(words("work.earlier", number=len(earlier))):
        for work in earlier:
            _card(room, work)


def _card(room: Room, work: Assignment) -> None:
    words, status = room.words, status_of(room.folder, work, room.today)
    with st.container(border=True, gap="small"), widgets.explaining(words):
        widgets.text(work_title(room, work), tag="h3")
        if st.session_state.get(widgets.fresh(_EDITED)) == work.id:
            _edit(room, status)
            return
        widgets.points(_who_has_done_it(room, status))
        show_played_instead(room, status)
        again = next_time(work, room.today)
        with st.container(horizontal=True):
            if st.button(words("work.edit"), f"edit_{work.id}"):
                st.session_state[widgets.fresh(_EDITED)] = work.id
                st.rerun()
            label = words("work.repeat", day=formats.short_day(again.due, words))
            if widgets.button(label, f"repeat_{work.id}"):
                _confirm(room, repeat(room.folder, work, room.today), again.starts)


def _who_has_done_it(room: Room, status: WorkStatus) -> list[tuple[str, str]]:
    words, names, work = room.words, room.names, status.work

    def listed(pupils: list[str]) -> str:
        is_everyone = len(pupils) > FEW_PUPILS and pupils == list(names.values())
        return words("work.whole_class") if is_everyone else formats.listed(pupils, words)

    if work.starts > room.today:
        lead = words("work.from", day=formats.long_day(work.starts, words))
        return [(lead, listed([names[pupil] for pupil in work.pupils]))]
    begun = [with_progress(room, status, pupil) for pupil in status.begun]
    waiting = [names[pupil] for pupil in status.not_done if pupil not in status.begun]
    lines = {
        **(
            {"work.late": waiting + begun}
            if status.is_late
            else {"work.not_begun": waiting, "work.begun": begun}
        ),
        "work.done_late": [names[pupil] for pupil in status.done_late],
        "work.done": [names[pupil] for pupil in status.done if pupil not in status.done_late],
    }
    return [
        (words(key, number=len(pupils)), listed(pupils)) for key, pupils in lines.items() if pupils
    ]


def _edit(room: Room, status: WorkStatus) -> None:
    words, work = room.words, status.work
    wanted = changed_work(room, work)
    with st.container(horizontal=True):
        is_saved = widgets.button(words("work.save"), f"save_{work.id}", True)
        if st.button(words("work.cancel"), f"cancel_{work.id}"):
            del st.session_state[widgets.fresh(_EDITED)]
            st.rerun()
    with widgets.explaining(words):
        if is_saved:
            change_work(room.folder, work, *wanted)
            room.done(words("room.saved"))
    with st.expander(words("work.withdraw")):
        losses = [
            words("withdraw.pupils", count=len(work.pupils)),
            words("withdraw.progress", done=len(status.done), all=len(work.pupils)),
        ]
        if widgets.confirmed(words("withdraw.sure"), words("withdraw.do"), work.id, losses):
            withdraw(room.folder, work.id, room.names)
            room.done(words("room.saved"))
