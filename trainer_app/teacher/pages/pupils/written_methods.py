"""The class's method of subtraction, and whether it learns written division."""

import streamlit as st

from exercises.questions.levels import Switch
from trainer_app.records.school.methods import Methods, methods_of
from trainer_app.records.school.pupils import choose_methods
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext

# For each switch: its title, the usual choice and the other one.
_CHOICES = {
    Switch.TEN_TO_BOTH: ("methods.subtraction", "methods.break_a_ten", "methods.ten_to_both"),
    Switch.WRITTEN_DIVISION: ("methods.division", "methods.taught", "methods.not_taught"),
}


def methods_form(context: PageContext) -> None:
    words, stored = context.words, methods_of(context.folder, context.class_name) or Methods()
    widgets.text(words("methods.note"), "note")
    # Once a colleague has changed them, the lists start again from theirs.
    key, wanted = widgets.fresh(f"methods_{hash((context.class_name, stored))}"), set()
    for column, (switch, labels) in zip(st.columns(2), _CHOICES.items(), strict=True):
        title, usual, other = map(words, labels)
        with column:
            options = {False: usual, True: other}
            if widgets.select(title, options, switch in stored, f"{key}_{switch}"):
                wanted.add(switch)
    if wanted != stored:
        choose_methods(context.folder, context.class_name, Methods(wanted))
        widgets.done(words("room.saved"))
