"""What goes home: each child's report, and packs for families with no screen."""

from base64 import b64encode
from html import escape

import streamlit as st

from trainer_app.printing.for_families import parents_reports
from trainer_app.reports.report_card import period_text, report_card
from trainer_app.teacher import widgets
from trainer_app.teacher.downloads import period_query
from trainer_app.teacher.missing_letters import warn_of_missing_letters
from trainer_app.teacher.picker import pick_for_download
from trainer_app.teacher.room import Room


def show(room: Room) -> None:
    words = room.words
    choices, preview = st.columns(2, gap="large")
    with choices:
        card = report_card(room.folder, room.load(room.pupils), room.period)
        widgets.heading(words("print.reports"), words("reports.parents_note"))
        widgets.text(period_text(room.period, words))
        whose = pick_for_download(room, "families")
        query = whose | period_query(room)
        with st.container(horizontal=True):
            widgets.download(words("reports.one_pdf"), "report.pdf", True, **query)
            widgets.download(words("reports.one_each"), "report.zip", **query)
        comments = [line.decision.comment for line in card.lines]
        counts = {"written": sum(map(bool, comments)), "pupils": len(comments)}
        widgets.text(words("reports.commented", term=card.title(words), **counts))
        room.link(words("reports.write"), "reports", "edit", tab="card", pupil=room.pupils[0].id)
        warn_of_missing_letters(room, [*room.names.values(), *comments])
        widgets.heading(words("reports.no_screen"), words("reports.no_screen_note"))
        widgets.download(words("print.packs"), "pack.pdf", seed=room.seed, **whose)
    with preview:
        _preview(room)


def _preview(room: Room) -> None:
    label = room.words("reports.preview")
    chosen = widgets.select(label, room.names, key="report_preview")
    pupils = [pupil for pupil in room.pupils if pupil.id == chosen]
    picture = b64encode(parents_reports(room.folder, pupils, room.period).pictures(110)[0]).decode()
    st.html(
        f'<img class="yams preview" alt="{escape(label)}" src="data:image/png;base64,{picture}">'
    )
