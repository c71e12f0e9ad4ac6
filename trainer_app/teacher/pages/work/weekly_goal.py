"""The class's weekly goal, and the pupils who have their own."""

import streamlit as st

from trainer_app.language import formats
from trainer_app.records.homework.goals import (
    DAYS_IN_A_WEEK,
    Goal,
    class_goal,
    own_goal,
    set_class_goal,
    set_own_goal,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.confirmations import changes
from trainer_app.teacher.components.homework_link import confirm_change
from trainer_app.teacher.components.pupil_picker import pick_among
from trainer_app.teacher.components.week_summary import goal_text
from trainer_app.teacher.shell.page_context import PageContext

QUESTIONS_OFFERED = (5, 10, 15, 20, 25, 30, 40, 50)
LIGHTER_GOAL = Goal(days=2, questions=10)


def show_goal(context: PageContext) -> None:
    words, stored = context.words, class_goal(context.folder, context.class_name, context.today)
    widgets.heading(words("all_year.goal"), words("all_year.goal_note"))
    key = widgets.fresh(f"goal_{context.class_name}")
    # Only the changed number is saved, as a colleague may have changed the other meanwhile.
    drawn = st.session_state.setdefault(f"before_{key}", stored)
    chosen = _choose(context, drawn, key)
    if chosen != drawn:
        numbers = zip(chosen, drawn, stored, strict=True)
        wanted = Goal(*(new if new != old else kept for new, old, kept in numbers))
        set_class_goal(context.folder, context.class_name, wanted, context.today)
        confirm_change(context)
    elif drawn != stored:
        changes().count += 1
        st.rerun()
    if stored.days:
        _own_goals(context)
    elif any(own_goal(context.folder, pupil_id, context.today) for pupil_id in context.names):
        widgets.text(words("all_year.own_paused"), "note")


def _choose(context: PageContext, goal: Goal, key: str) -> Goal:
    words = context.words
    days = {one: str(one) if one else words("all_year.off") for one in range(DAYS_IN_A_WEEK + 1)}
    questions = {one: str(one) for one in sorted({*QUESTIONS_OFFERED, goal.questions})}
    with st.container(horizontal=True):
        count = widgets.select(words("all_year.days"), days, goal.days, f"{key}_days")
        if not count:
            return goal._replace(days=0)
        label = words("all_year.questions")
        return Goal(count, widgets.select(label, questions, goal.questions, f"{key}_questions"))


def _own_goals(context: PageContext) -> None:
    words, names_by_goal = context.words, dict[Goal, list[str]]()
    for pupil_id, name in context.names.items():
        if goal := own_goal(context.folder, pupil_id, context.today):
            names_by_goal.setdefault(goal, []).append(name)
    widgets.points(
        [
            (words("room.lead", text=formats.listed(names, words)), goal_text(goal, words))
            for goal, names in names_by_goal.items()
        ]
    )
    with st.expander(words("all_year.lighter")):
        key = widgets.fresh(f"lighter_{context.class_name}")
        pupils = pick_among(context, context.pupils, words("work.for_whom"), key)
        wanted = _choose(context, LIGHTER_GOAL, key)
        with st.container(horizontal=True):
            is_given = widgets.button(words("all_year.give_own"), "give_own_goal", True)
            is_taken = bool(names_by_goal) and widgets.button(
                words("all_year.as_class"), "as_class"
            )
        if (is_given or is_taken) and not pupils:
            widgets.text(words("all_year.pick_pupils"), "warning")
        elif is_given or is_taken:
            ids = [pupil.id for pupil in pupils]
            set_own_goal(context.folder, ids, wanted if is_given else None, context.today)
            confirm_change(context)
