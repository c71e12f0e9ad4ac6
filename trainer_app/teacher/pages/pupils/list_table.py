"""Every line of a class list, in a table where the teacher takes, leaves out and corrects."""

import json
from collections import Counter
from collections.abc import Sequence

import streamlit as st

from trainer_app.language.translation import Words
from trainer_app.records.school.pupils import MAX_NAME, Pupil
from trainer_app.rosters.enrolment import Change, Child, Plan
from trainer_app.rosters.lines import ListLine, Why
from trainer_app.rosters.review import ANOTHER_CHILD, Choice, Review
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.option_names import level_names

_LONGEST_TEXT = 80
_MOST_NAMED = 40
_APART = (Why.HIDDEN_SHEET, Why.OTHER_SHEET)


def choices_made(key: str) -> dict[int, Choice]:
    """What the teacher has done so far in the table `key`, by line."""
    return {int(at): Choice(**one) for at, one in json.loads(_sent(key)).items()}


def _sent(key: str) -> str:
    return str(st.session_state.get(key, {}).get("choices") or "{}")


def show_lines(
    words: Words, lines: Sequence[ListLine], found: Review, plan: Plan, key: str
) -> None:
    children, choices = dict(zip(found.taken, plan.children, strict=True)), choices_made(key)
    apart = _lines_apart(words, lines, found)
    has_sheets = len({line.sheet for line in lines}) > 1
    rows = []
    for at, line in enumerate(lines):
        row: dict[str, object] = {
            "id": at,
            "line": f"{line.sheet} · {line.number}" if has_sheets else str(line.number),
            "text": _written(line),
            "isHeader": line.is_header,
            "isApart": at in apart,
        }
        if at in children:
            row |= _child(words, children[at])
        elif at in found.problems:
            choice = choices.get(at, Choice())
            row |= {"isTaken": True, "isOpen": True, "state": words.of(found.problems[at])}
            row["name"] = choice.name or ""
            row |= {"class_name": choice.class_name} if choice.class_name else {}
        else:
            row["state"] = _why(words, line, apart[at] if at in found.other_classes else "")
        rows.append(row)
    counted = Counter(apart.values()).most_common(_MOST_NAMED)
    sizes = ", ".join(f"{name}\u00a0({size})" for name, size in sorted(counted))
    classes = {child.pupil.class_name for child in plan.children}
    pupils = sorted(found.existing, key=lambda pupil: pupil.class_name not in classes)
    data = {
        "choices": _sent(key),
        "rows": rows,
        "levels": level_names(words),
        "pupils": {pupil.id: described(words, pupil) for pupil in pupils},
        "another": [ANOTHER_CHILD, words("reconcile.another_child")],
        "longest": MAX_NAME,
        "labels": _labels(words) | {"apart": words("preview.apart", count=len(apart), what=sizes)},
    }
    widgets.component("list_table", data, key, "choices")


def described(words: Words, pupil: Pupil) -> str:
    return " · ".join(filter(None, (pupil.name, words(f"level.{pupil.level}"), pupil.class_name)))


def _labels(words: Words) -> dict[str, str]:
    return {
        "line": words("preview.line"),
        "text": words("preview.in_the_list"),
        "is_taken": words("preview.take"),
        "name": words("column.first_name"),
        "level": words("column.level"),
        "class_name": words("column.class"),
        "who": words("preview.who"),
        "state": words("preview.state"),
        "unanswered": words("preview.choose"),
        "others": words("preview.same_child_as"),
    }


def _lines_apart(words: Words, lines: Sequence[ListLine], found: Review) -> dict[int, str]:
    """The lines that are folded away, each with the class or the reason that counts it."""
    no_class = words("room.no_class")
    apart = {at: entry.class_name or no_class for at, entry in found.other_classes.items()}
    classes = set(apart.values())
    for at, line in enumerate(lines):
        is_far = line.why in _APART or (line.entry and line.entry.class_name in classes)
        if line.why and is_far and at not in found.taken and at not in found.problems:
            apart[at] = words(f"left_out.{line.why}")
    in_view = {line.sheet for at, line in enumerate(lines) if line.entry and at not in apart}
    for at, line in enumerate(lines):
        if line.is_header and line.sheet not in in_view:
            apart[at] = words("preview.header")
    return apart


def _written(line: ListLine) -> str:
    cells = " · ".join(filter(None, line.cells))
    text = line.entry.full_name if line.entry and line.is_pupil else cells
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


def _why(words: Words, line: ListLine, other_class: str) -> str:
    if line.is_header:
        return words("preview.header")
    if other_class:
        return words("preview.left_out", why=words("preview.other_class", name=other_class))
    if line.why:
        return words("preview.left_out", why=words(f"left_out.{line.why}"))
    return words("preview.unticked")


def _child(words: Words, child: Child) -> dict[str, object]:
    pupil, note = child.pupil, words("reconcile.default_level") * child.has_default_level
    if child.known and child.changes != [Change.SAME]:
        note = words("reconcile.before", pupil=described(words, child.known.pupil))
    elif child.maybe:
        note = " / ".join(described(words, one) for one in child.maybe)
    return {
        "isTaken": True,
        "name": pupil.name,
        "level": pupil.level,
        "class_name": pupil.class_name,
        "who": "" if child.maybe else pupil.id or ANOTHER_CHILD,
        "likely": [one.id for one in child.maybe] or [pupil.id] * bool(child.known),
        "state": ", ".join(words(f"change.{change}") for change in child.changes),
        "note": note,
        "isOpen": bool(child.maybe),
        "isSame": child.changes == [Change.SAME],
    }
