"""Making a rule set from another: its boxes, their points and the bonus."""

from dataclasses import replace

import streamlit as st

from exercises.yams.house_rules import USUAL_BONUS, is_adjustable, offered_boxes, shapes_of
from exercises.yams.rule_file import MAX_NAME, counts_for, rules_content
from exercises.yams.rule_texts import box_name, box_needs, box_rule
from exercises.yams.rules import Bonus, Box, Count, Rules
from exercises.yams.solver.size import is_solvable
from trainer_app.content import shipped_rules
from trainer_app.records.school.rule_sets import (
    delete_house_rules,
    house_rules,
    playable_rules,
    replaced_rules,
    rules_losses,
    save_house_rules,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.option_names import rule_set_names
from trainer_app.teacher.components.widgets import DRAFT
from trainer_app.teacher.shell.page_context import PageContext


def show_house_rules(context: PageContext) -> None:
    words, playable = context.words, playable_rules(context.folder)
    widgets.text(words("house.note"), "note")
    left, right = st.columns(2)
    with left:
        names = rule_set_names(playable, words)
        base = playable[
            widgets.select(
                words("house.base"), names, key=widgets.fresh("base"), persist_state=DRAFT
            )
        ]
    # Once a colleague has changed these rules, the form starts again from theirs.
    scope = widgets.fresh(f"{base.id}_{hash(rules_content(base))}")
    is_own = base.id in house_rules(context.folder)
    first_name = names[base.id] if is_own else ""
    name = right.text_input(
        words("house.name"), first_name, MAX_NAME, f"name_{scope}", persist_state=DRAFT
    )
    is_copy = is_own and right.checkbox(
        widgets.plain(words("house.keep_both", name=names[base.id])),
        key=f"copy_{scope}",
        persist_state=DRAFT,
        disabled=name == names[base.id],
    )
    edited = base.id if is_own and not is_copy else ""
    upper = {box.id: words.of(box_name(box)) for box in base.upper}
    kept = widgets.several(
        words("paper.upper"), upper, f"upper_{scope}", list(upper), persist_state=DRAFT
    )
    bonus = _bonus(context, base, scope)
    widgets.heading(words("paper.lower"))
    offered = offered_boxes(base, shipped_rules().values())
    lower = [_box(context, base, box, f"{box.id}_{scope}") for box in offered]
    boxes = (*(box for box in base.upper if box.id in kept), *filter(None, lower))
    rules = Rules(base.id, base.faces, boxes, bonus, name=name)
    if not is_solvable(rules):
        widgets.text(words("error.too_large_to_solve"), "warning")
    with widgets.explaining(words):
        if _wants_to_save(context, rules, edited):
            save_house_rules(context.folder, rules, edited)
            widgets.done(words("house.saved"))
    if name != first_name or rules_content(rules) != rules_content(base):
        widgets.text(words("settings.unsaved"), "warning")
    if is_own:
        widgets.download(words("house.file"), "rules.toml", rules=base.id)
        widgets.heading(words("house.delete"))
        warning = words("house.delete_sure", name=names[base.id])
        if widgets.confirmed(
            warning, words("house.delete"), f"delete_{base.id}", _losses(context, base)
        ):
            delete_house_rules(context.folder, base.id)
            widgets.done(words("data.erased"))


def _wants_to_save(context: PageContext, rules: Rules, edited: str) -> bool:
    """It asks first where rules that score otherwise would be replaced."""
    words, earlier = context.words, replaced_rules(context.folder, rules.name, edited)
    if not earlier or rules_content(earlier) == rules_content(rules):
        return widgets.button(words("house.save"), "save_rules", True)
    warning = words("loss.replace_rules", name=earlier.name or earlier.id)
    key = f"replace_{earlier.id}_{hash(rules_content(earlier))}"
    return widgets.confirmed(warning, words("house.save"), key, _losses(context, earlier))


def _losses(context: PageContext, rules: Rules) -> list[str]:
    return [context.words.of(loss) for loss in rules_losses(context.folder, rules.id)]


def _bonus(context: PageContext, base: Rules, scope: str) -> Bonus | None:
    words, usual = context.words, base.bonus or USUAL_BONUS
    columns = st.columns([2, 2, 2, 4], vertical_alignment="bottom")
    if not columns[0].checkbox(
        words("board.bonus"), bool(base.bonus), f"bonus_{scope}", persist_state=DRAFT
    ):
        return None
    return Bonus(
        columns[1].number_input(
            words("house.threshold"),
            value=usual.threshold,
            key=f"from_{scope}",
            persist_state=DRAFT,
        ),
        columns[2].number_input(
            words("column.points"), value=usual.points, key=f"gives_{scope}", persist_state=DRAFT
        ),
        columns[3].checkbox(
            words("house.excess"), usual.plus_excess, f"excess_{scope}", persist_state=DRAFT
        ),
    )


def _box(context: PageContext, base: Rules, box: Box, scope: str) -> Box | None:
    words = context.words
    name = words.of(box_name(box))
    columns = st.columns([2, 3, 3, 2], vertical_alignment="center")
    if not columns[0].checkbox(
        widgets.plain(name), box in base.lower, f"has_{scope}", persist_state=DRAFT
    ):
        return None
    if not is_adjustable(box):
        with columns[1]:
            widgets.text(words.of(box_rule(box)), "note")
        return box
    with columns[1]:
        shapes = {shape: words.of(box_needs(shape)) for shape in shapes_of(box, base.faces)}
        box = widgets.select(
            words("house.needs", box=name), shapes, box, f"needs_{scope}", persist_state=DRAFT
        )
    with columns[2]:
        counts = {
            count: words(f"counted.{count}", size=box.size) for count in counts_for(box.figure)
        }
        count = widgets.select(
            words("house.counts", box=name),
            counts,
            box.count,
            f"count_{scope}",
            persist_state=DRAFT,
        )
    label = words("house.points" if count is Count.NONE else "house.extra", box=name)
    points = columns[3].number_input(
        widgets.plain(label), value=box.points, key=f"points_{scope}", persist_state=DRAFT
    )
    return replace(box, count=count, points=points)
