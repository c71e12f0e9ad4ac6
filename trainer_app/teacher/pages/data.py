"""The data is the teacher's: its password, exporting, checking and erasing it."""

import streamlit as st

from trainer_app.records.upkeep.check import find_problems
from trainer_app.teacher import widgets
from trainer_app.teacher.backups import show_backups
from trainer_app.teacher.picker import pick_for_download
from trainer_app.teacher.removing_pupils import erase_form
from trainer_app.teacher.room import Room
from trainer_app.teacher.sign_in import change_password_form


def show(room: Room) -> None:
    widgets.title(room.words("menu.data"))
    widgets.text(room.words("data.where", folder=str(room.folder.root)), "note")
    change_password_form(room.words)
    if room.pupils:
        _export(room)
    with widgets.explaining(room.words):
        show_backups(room)
    _check(room)
    if room.pupils:
        with widgets.explaining(room.words):
            erase_form(room)


def _export(room: Room) -> None:
    words = room.words
    widgets.heading(words("data.export"), words("data.export_note"))
    whose = pick_for_download(room, "export")
    with st.container(horizontal=True):
        widgets.download(words("data.workbook"), "all.xlsx", **whose)
        widgets.download(words("data.answers_csv"), "answers.csv", **whose)
        widgets.download(words("data.list_csv"), "list.csv", **whose)


def _check(room: Room) -> None:
    if not st.button(room.words("data.check")):
        return
    if found := find_problems(room.folder):
        widgets.points([("", room.words.of(problem)) for problem in found])
    else:
        widgets.text(room.words("cli.no_problem"), "success")
