"""What a pupil's first check suggests, and following it in one click."""

from datetime import date

import streamlit as st

from exercises.tutor.first_check import FIRST_CHECK, check_result
from exercises.tutor.learner import Learner
from trainer_app.content import levels
from trainer_app.language import formats
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage.times import WEEK
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


def offer_first_check(context: PageContext, pupil: Pupil, learner: Learner) -> None:
    if check_result(learner, list(levels().values()), pupil.switches) is None:
        _assign_button(context, pupil, context.words("first_check.give"), [Task(1, FIRST_CHECK)])


def show_first_check(context: PageContext, pupil: Pupil, learner: Learner) -> None:
    words, result = context.words, check_result(learner, list(levels().values()), pupil.switches)
    if result is None:
        return
    day = formats.full_date(date.fromordinal(result.day), words)
    with st.expander(widgets.plain(words("first_check.title", day=day))):
        widgets.text(" ".join(map(words.of, result.sentences)))
        if tasks := [Task(1, topic.id) for topic in result.topics]:
            _assign_button(context, pupil, words("first_check.give_topics"), tasks)


def _assign_button(context: PageContext, pupil: Pupil, label: str, tasks: list[Task]) -> None:
    if widgets.button(label, f"first_check_{pupil.id}"):
        is_new = assign(context.folder, [pupil.id], tasks, context.today + WEEK)
        said = "first_check.given" if is_new else "pupils.had_it"
        context.done(context.words(said, name=context.names[pupil.id]))
