"""The period's figures and answers, for a spreadsheet."""

import streamlit as st

from trainer_app.reports.report_card import period_text
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.pupil_picker import pick_for_download
from trainer_app.teacher.routes.downloads import period_query
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    words = context.words
    widgets.heading(words("data.export"), period_text(context.period, words))
    whose = pick_for_download(context, "export")
    query = whose | period_query(context)
    with st.container(horizontal=True):
        widgets.download(words("data.workbook"), "all.xlsx", True, **query)
        widgets.download(words("data.answers_csv"), "answers.csv", **query)
        widgets.download(words("data.list_csv"), "list.csv", **query)
    if query != whose:
        widgets.heading(words("reports.every_year"))
        widgets.download(words("reports.everything"), "all.xlsx", **whose)
