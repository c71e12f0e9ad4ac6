"""Making a rule set from another: its boxes, their points and the bonus."""

from dataclasses import replace

import streamlit as st

from exercises.yams.dice import HAND_SIZE
from exercises.yams.rule_file import MAX_NAME, counts_for
from exercises.yams.rule_texts import box_name, box_needs, box_rule
from exercises.yams.rules import Bonus, Box, Count, Figure, Rules
from exercises.yams.solver.size import is_solvable
from trainer_app.content import shipped_rules
from trainer_app.records.school.rule_sets import (
    delete_house_rules,
    playable_rules,
    save_house_rules,
)
from trainer_app.teacher import widgets
from trainer_app.teacher.choices import rule_set_names
from trainer_app.teacher.room import Room


def show(room: Room) -> None:
    words, playable = room.words, playable_rules(room.folder)
    widgets.title(words("menu.house_rules"))
    widgets.text(words("house.note"), "note")
    left, right = st.columns(2)
    with left:
        names = rule_set_names(playable, words)
        base = playable[widgets.select(words("house.base"), names, key=widgets.fresh("base"))]
    scope, is_own = widgets.fresh(base.id), base.id not in shipped_rules()
    name = right.text_input(
        words("house.name"), names[base.id] if is_own else "", MAX_NAME, f"name_{scope}"
    )
    upper = {box.id: words.of(box_name(box)) for box in base.upper}
    kept = widgets.several(words("paper.upper"), upper, f"upper_{scope}", list(upper))
    bonus = _bonus(room, base, scope)
    widgets.heading(words("paper.lower"))
    lower = [_box(room, base, box, f"{box.id}_{scope}") for box in _offered_boxes(base)]
    boxes = (*(box for box in base.upper if box.id in kept), *filter(None, lower))
    rules = Rules(base.id, base.faces, boxes, bonus, name=name)
    if not is_solvable(rules):
        widgets.text(words("error.too_large_to_solve"), "warning")
    with st.container(horizontal=True), widgets.explaining(words):
        if is_own:
            widgets.download(words("house.file"), "rules.toml", rules=base.id)
            if st.button(words("house.delete")):
                delete_house_rules(room.folder, base.id)
                widgets.done(words("data.erased"))
        if st.button(words("house.save"), type="primary"):
            save_house_rules(room.folder, rules)
            widgets.done(words("house.saved"))


def _offered_boxes(base: Rules) -> list[Box]:
    """The base's own, then those of the shipped games that it lacks."""
    offered = {box.id: box for box in base.lower}
    for rules in shipped_rules().values():
        offered |= {box.id: box for box in rules.lower if box.id not in offered}
    return list(offered.values())


def _bonus(room: Room, base: Rules, scope: str) -> Bonus | None:
    words, usual = room.words, base.bonus or Bonus(63, 35)
    columns = st.columns([2, 2, 2, 4], vertical_alignment="bottom")
    if not columns[0].checkbox(words("board.bonus"), bool(base.bonus), f"bonus_{scope}"):
        return None
    return Bonus(
        columns[1].number_input(
            words("house.threshold"), value=usual.threshold, key=f"from_{scope}"
        ),
        columns[2].number_input(words("column.points"), value=usual.points, key=f"gives_{scope}"),
        columns[3].checkbox(words("house.excess"), usual.plus_excess, f"excess_{scope}"),
    )


def _box(room: Room, base: Rules, box: Box, scope: str) -> Box | None:
    words = room.words
    name = words.of(box_name(box))
    columns = st.columns([2, 3, 3, 2], vertical_alignment="center")
    if not columns[0].checkbox(widgets.plain(name), box in base.lower, f"has_{scope}"):
        return None
    if box.figure in (Figure.HIGH, Figure.LOW):
        with columns[1]:
            widgets.text(words.of(box_rule(box)), "note")
        return box
    with columns[1]:
        shapes = {shape: words.of(box_needs(shape)) for shape in _shapes(box, base.faces)}
        box = widgets.select(words("house.needs", box=name), shapes, box, f"needs_{scope}")
    with columns[2]:
        counts = {
            count: words(f"counted.{count}", size=box.size) for count in counts_for(box.figure)
        }
        count = widgets.select(words("house.counts", box=name), counts, box.count, f"count_{scope}")
    label = words("house.points" if count is Count.NONE else "house.extra", box=name)
    points = columns[3].number_input(widgets.plain(label), value=box.points, key=f"points_{scope}")
    return replace(box, count=count, points=points)


def _shapes(box: Box, faces: tuple[int, ...]) -> list[Box]:
    """A straight is any run of four or five, or exactly one run of five."""
    if box.figure not in (Figure.RUN, Figure.EXACTLY):
        return [box]
    any_run = [replace(box, figure=Figure.RUN, size=size, dice=()) for size in (4, 5)]
    starts = range(len(faces) - HAND_SIZE + 1)
    exact = [
        replace(box, figure=Figure.EXACTLY, size=0, dice=faces[at : at + HAND_SIZE])
        for at in starts
    ]
    return list(dict.fromkeys([box, *any_run, *exact]))
