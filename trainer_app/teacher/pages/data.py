"""The data is the teacher's: its password, exporting, checking and erasing it."""

import streamlit as st

from trainer_app.records.upkeep.backup import restore_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.teacher import widgets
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
        _back_up(room)
    _check(room)
    if room.pupils:
        with widgets.explaining(room.words):
            erase_form(room)


def _export(room: Room) -> None:
    words = room.words
    widgets.heading(words("data.export"), words("data.export_note"))
    with st.container(horizontal=True):
        widgets.download(words("data.workbook"), "all.xlsx", of=room.class_name)
        widgets.download(words("data.answers_csv"), "answers.csv", of=room.class_name)
        widgets.download(words("data.list_csv"), "list.csv", of=room.class_name)


def _back_up(room: Room) -> None:
    words = room.words
    widgets.heading(words("data.backup"), words("data.backup_note"))
    widgets.download(words("data.download_backup"), "backup.zip")
    upload = st.file_uploader(words("data.restore"), key=widgets.fresh("backup"))
    if upload and widgets.confirmed(
        words("data.restore_sure"), words("data.restore"), f"restore_{upload.file_id}"
    ):
        restore_backup(room.folder, upload.getvalue(), upload.name)
        room.site.games.catch_up()
        widgets.done(words("data.restored"))


def _check(room: Room) -> None:
    if not st.button(room.words("data.check")):
        return
    if found := find_problems(room.folder):
        widgets.points([("", room.words.of(problem)) for problem in found])
    else:
        widgets.text(room.words("cli.no_problem"), "success")
