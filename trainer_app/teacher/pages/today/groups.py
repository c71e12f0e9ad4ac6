"""A card for each group of children who share a need."""

from collections.abc import Sequence

import streamlit as st

from exercises.topics.catalogue import TOPICS
from exercises.tutor.groups import (
    LARGEST_GROUP,
    Group,
    example_of,
    groups_to_help,
    suggested_activity,
)
from exercises.tutor.needs import LATEST, arithmetic_answers
from trainer_app.content import levels
from trainer_app.language import formats
from trainer_app.records.school.assignments import (
    GROUP_SESSIONS,
    assign_to_group,
    assignments_among,
)
from trainer_app.records.school.groups import groups_among
from trainer_app.reports.frames import ClassData
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext

MOST_CARDS = 4


def show_first_groups(context: PageContext, data: ClassData) -> None:
    words, groups = context.words, groups_to_help(data.learners)
    with st.container(horizontal=True, vertical_alignment="center", key="help_title"):
        widgets.heading(words("today.help"))
        context.link(words("today.all_groups", number=len(groups)), "today", "groups", tab="groups")
    others = [context.names[pupil] for group in groups[MOST_CARDS:] for pupil in group.pupils]
    also = words("today.also", names=formats.listed(others, words)) if others else ""
    _cards(context, data, groups[:MOST_CARDS], also)


def show_all_groups(context: PageContext) -> None:
    words = context.words
    widgets.title(words("today.groups"))
    widgets.text(words("today.groups_note", largest=LARGEST_GROUP), "note")
    data = context.load(context.pupils)
    groups = groups_to_help(data.learners)
    with st.container(horizontal=True, vertical_alignment="center"):
        context.link(words("today.back"), "today", "arrow_back")
        if groups or groups_among(context.folder, context.names):
            widgets.download(words("today.print_groups"), "groups.pdf", of=context.class_name)
            widgets.download(words("today.export_groups"), "groups.csv", of=context.class_name)
        context.link(words("saved.title"), "pupils", "edit", tab="groups")
    _cards(context, data, groups)


def _cards(context: PageContext, data: ClassData, groups: Sequence[Group], also: str = "") -> None:
    if not groups:
        _why_there_is_none(context, data)
        return
    with st.container(key="cards"):
        for group in groups:
            # Groups change as children play: a click must never reach the one that took its place.
            key = "_".join([group.topic, *sorted(group.pupils)])
            with st.container(border=True, key=f"card_{key}"), widgets.explaining(context.words):
                _card(context, group, key)
    buttons = context.words("today.buttons_note", count=GROUP_SESSIONS)
    widgets.text(f"{buttons} {also}".strip(), "note")


def _why_there_is_none(context: PageContext, data: ClassData) -> None:
    words, answers = context.words, sum(len(learner.recent) for learner in data.learners.values())
    unknown = [
        context.names[pupil]
        for pupil, learner in data.learners.items()
        if len(arithmetic_answers(learner)) < LATEST
    ]
    with st.container(border=True):
        if len(unknown) == len(context.pupils):
            widgets.text(words("today.too_early", count=answers))
            context.link(words("today.ways"), "today", "casino", step="play")
        else:
            widgets.text(words("today.nobody", count=answers))
            if unknown:
                widgets.text(words("today.not_known", names=formats.listed(unknown, words)), "note")


def _card(context: PageContext, group: Group, key: str) -> None:
    words = context.words
    widgets.text(words.of(group.title), tag="h3")
    widgets.points(_names_by_level(context, group))
    widgets.text(words.of(example_of(group, context.names)), "example")
    with st.popover(words("today.activity"), type="tertiary", key=f"activity_{key}"):
        widgets.text(words.of(suggested_activity(group.topic)))
        widgets.points([context.need_line(pupil, need) for pupil, need in group.members])
    with st.container(horizontal=True, vertical_alignment="center"):
        aim = {"pupil": group.pupils, "topic": group.topic, "seed": context.seed}
        widgets.download(words("today.print"), "sheets.pdf", True, **aim)
        if group.topic not in TOPICS:  # No practice works on the rules of the game.
            return
        without = _without_practice(context, group)
        if not without:
            widgets.text(words("today.assigned"), "assigned")
        elif widgets.button(words("today.assign"), f"assign_{key}"):
            is_new = assign_to_group(context.folder, without, group.topic, context.today)
            context.done(words("work.given" if is_new else "work.already"))


def _without_practice(context: PageContext, group: Group) -> list[str]:
    """The members who have no work under way on the group's need."""
    busy = {
        pupil
        for work in assignments_among(context.folder, group.pupils)
        if work.starts <= context.today <= work.due
        and any(task.topic == group.topic for task in work.tasks)
        for pupil in work.pupils
    }
    return [pupil for pupil in group.pupils if pupil not in busy]


def _names_by_level(context: PageContext, group: Group) -> list[tuple[str, str]]:
    words, members = context.words, [pupil for pupil in context.pupils if pupil.id in group.pupils]
    return [
        (words(f"level.{level}"), ", ".join(names))
        for level in levels()
        if (names := [context.names[pupil.id] for pupil in members if pupil.level == level])
    ]
