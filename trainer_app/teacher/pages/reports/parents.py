"""What goes home: each child's report, and packs for families with no screen."""

from base64 import b64encode
from html import escape

import streamlit as st

from trainer_app.printing.for_families import parents_reports
from trainer_app.records.school.grades import decision_of, term_of
from trainer_app.records.school.settings import read_settings
from trainer_app.reports.report_card import term_title
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.font_warning import warn_of_missing_letters
from trainer_app.teacher.components.pupil_picker import pick_for_download
from trainer_app.teacher.routes.downloads import period_query
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    words = context.words
    choices, preview = st.columns(2, gap="large")
    with choices:
        widgets.heading(words("print.reports"), words("reports.parents_note"))
        whose = pick_for_download(context, "families")
        query = whose | period_query(context)
        with st.container(horizontal=True):
            widgets.download(words("reports.one_pdf"), "report.pdf", True, **query)
            widgets.download(words("reports.one_each"), "report.zip", **query)
        term = term_of(context.period, read_settings(context.folder), context.today)
        comments = [decision_of(context.folder, one.id, term.id).comment for one in context.pupils]
        counts = {"written": sum(map(bool, comments)), "pupils": len(comments)}
        widgets.text(words("reports.commented", term=term_title(term, words), **counts))
        context.link(
            words("reports.write"), "reports", "edit", tab="card", pupil=context.pupils[0].id
        )
        warn_of_missing_letters(context, [*context.names.values(), *comments])
        widgets.heading(words("reports.no_screen"), words("reports.no_screen_note"))
        widgets.download(words("print.packs"), "pack.pdf", seed=context.seed, **whose)
    with preview:
        _preview(context)


def _preview(context: PageContext) -> None:
    label = context.words("reports.preview")
    chosen = widgets.select(label, context.names, key="report_preview")
    pupils = [pupil for pupil in context.pupils if pupil.id == chosen]
    picture = b64encode(
        parents_reports(context.folder, pupils, context.period).pictures(110)[0]
    ).decode()
    st.html(
        f'<img class="yams preview" alt="{escape(label)}" src="data:image/png;base64,{picture}">'
    )
