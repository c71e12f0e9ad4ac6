"""The period's figures and answers, for a spreadsheet."""

import streamlit as st

from trainer_app.reports.report_card import period_text
from trainer_app.teacher import widgets
from trainer_app.teacher.downloads import period_query
from trainer_app.teacher.picker import pick_for_download
from trainer_app.teacher.room import Room


def show(room: Room) -> None:
    words = room.words
    widgets.heading(words("data.export"), period_text(room.period, words))
    whose = pick_for_download(room, "export")
    query = whose | period_query(room)
    with st.container(horizontal=True):
        widgets.download(words("data.workbook"), "all.xlsx", True, **query)
        widgets.download(words("data.answers_csv"), "answers.csv", **query)
        widgets.download(words("data.list_csv"), "list.csv", **query)
    if query != whose:
        widgets.heading(words("reports.every_year"))
        widgets.download(words("reports.everything"), "all.xlsx", **whose)
