"""Above the teacher's pages: what has gone missing, with the two things to do about it."""

import streamlit as st

from trainer_app.language.translation import Words
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.missing import find_missing, start_copies
from trainer_app.records.upkeep.repair import accept_losses, repair
from trainer_app.teacher.components import widgets


def show_missing(folder: Folder, pupils: list[Pupil], words: Words) -> None:
    start_copies(folder)
    losses = find_missing(folder, pupils)
    # Always one element, so that the tabs under it keep their place and stay open.
    place = st.empty()
    if not losses:
        return
    with place.container(border=True), widgets.explaining(words):
        widgets.problems(losses, words)
        if st.button(words("missing.repair"), key="repair", type="primary"):
            pupils_back, answers_back = repair(folder)
            widgets.done(words("missing.repaired", pupils=pupils_back, answers=answers_back))
        with st.expander(words("missing.on_purpose")):
            lines = [words.of(loss) for loss in losses]
            # What was ticked for one list of losses does not hold for another.
            key = f"accept_{hash(tuple(lines))}"
            if widgets.confirmed(words("missing.accept_sure"), words("missing.accept"), key, lines):
                accept_losses(folder, [pupil.id for pupil in pupils])
                widgets.done(words("missing.accepted"))
