"""The data is the teacher's: its password, exporting, checking and erasing it."""

import streamlit as st

from trainer_app.records.school.settings import read_settings
from trainer_app.records.upkeep.backup import restore_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.demo import clear_demo
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.teacher import widgets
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
            _erase(room)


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


def _erase(room: Room) -> None:
    words = room.words
    widgets.heading(words("data.erase"), words("data.erase_note"))
    if read_settings(room.folder).simulated and st.button(words("data.clear_demo")):
        clear_demo(room.folder)
        widgets.done(words("data.erased"))
    options = {"": "–", "*": words("data.whole_class", name=room.class_title), **room.names}
    chosen = widgets.select(
        words("data.erase_whom"), options, key=widgets.fresh(f"erase_{room.class_name}")
    )
    if chosen and widgets.confirmed(
        words("data.erase_sure", who=options[chosen]),
        words("data.erase"),
        f"erase_{chosen}_{room.class_name}",
    ):
        erase_pupils(room.folder, list(room.names) if chosen == "*" else [chosen])
        widgets.done(words("data.erased"))
