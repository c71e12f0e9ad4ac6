"""Choosing a worksheet, seeing its real first page, and downloading the PDF."""

from base64 import b64encode
from html import escape
from urllib.parse import urlencode

import streamlit as st
from starlette.datastructures import QueryParams

from exercises.play.fluency import CHECKS
from exercises.topics.catalogue import TOPICS
from exercises.worksheets.kinds import has_items
from exercises.worksheets.recipe import FLUENCY, KINDS, PAPERS, SHEET_TOPICS, USUAL_PLAYERS
from exercises.yams.game import MAX_PLAYERS
from trainer_app.content import DEFAULT_LEVEL
from trainer_app.printing.worksheets import BY_NEED, SHARINGS, document_of, names_on
from trainer_app.records.school.assignments import Task
from trainer_app.records.school.methods import methods_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.font_warning import warn_of_missing_letters
from trainer_app.teacher.components.option_names import language_names, level_names, rule_set_names
from trainer_app.teacher.components.pupil_picker import pick_for_download
from trainer_app.teacher.components.work_summary import show_left_out
from trainer_app.teacher.routes.worksheet_query import ordered_sheets
from trainer_app.teacher.shell.page_context import PageContext

Query = dict[str, object]


def show(context: PageContext) -> None:
    words = context.words
    choices, preview = st.columns([5, 6], gap="large")
    with choices:
        query = _choose(context)
        with st.expander(words("print.more")):
            query |= _more_choices(context)
            if code := st.text_input(words("print.code"), max_chars=40).strip():
                query = {"code": code, **({"no_key": 1} if "no_key" in query else {})}
    with preview, widgets.explaining(words):
        _preview(context, query)


def _choose(context: PageContext) -> Query:
    words = context.words
    kinds = {kind: words(f"kind.{kind}") for kind in KINDS}
    kind = widgets.select(
        words("print.kind"), kinds | ({BY_NEED: words("print.by_need")} if context.pupils else {})
    )
    query: Query = {"kind": kind, "seed": context.seed}
    if kind in SHEET_TOPICS:
        topics = CHECKS if kind == FLUENCY else TOPICS
        names = {name: words.of(topics[name].name) for name in topics}
        query["topic"] = widgets.select(words("marking.topic"), names)
    if kind == "score-sheet":
        query["players"] = widgets.select(
            words("paper.players"), {n: str(n) for n in range(1, MAX_PLAYERS + 1)}, USUAL_PLAYERS
        )
    sharing = ""
    if context.pupils and (has_items(kind) or kind == BY_NEED):
        sharings = {
            "": words("print.unnamed"),
            **{one: words(f"sharing.{one}") for one in SHARINGS},
        }
        usual = "different" if kind in SHEET_TOPICS else ""
        sharing = (
            "personal"
            if kind == BY_NEED
            else widgets.select(words("print.for_whom"), sharings, usual)
        )
    if sharing:
        query |= {"sharing": sharing, **pick_for_download(context, "print")}
    elif methods := methods_of(context.folder, context.class_name):
        query["methods"] = ",".join(sorted(methods))
    own = {"": words("settings.varies")} if sharing in ("different", "personal") else {}
    known = [pupil.level for pupil in _named(context, query) or context.pupils] or [DEFAULT_LEVEL]
    usual = "" if own else max(known, key=known.count)
    query["level"] = widgets.select(words("column.level"), own | level_names(words), usual)
    rule_sets = rule_set_names(playable_rules(context.folder), words)
    query["rules"] = widgets.select(
        words("board.game"), {"": words("settings.by_level"), **rule_sets}
    )
    if not st.checkbox(words("print.with_key"), True):
        query["no_key"] = 1
    if st.checkbox(words("print.large")):
        query["large"] = 1
    return query


def _more_choices(context: PageContext) -> Query:
    words, usual = context.words, read_settings(context.folder).paper
    paper = widgets.select(
        words("print.paper"), {name: name.capitalize() for name in PAPERS}, usual
    )
    if paper != usual:
        change_settings(context.folder, paper=paper)
    names = language_names()
    return {
        "language": widgets.select(words("print.language"), {"": words("board.automatic"), **names})
    }


def _named(context: PageContext, query: Query) -> list[Pupil]:
    chosen = query.get("pupil")
    return [
        p for p in context.pupils if "of" in query or (isinstance(chosen, list) and p.id in chosen)
    ]


def _preview(context: PageContext, query: Query) -> None:
    words, pupils = context.words, _named(context, query)
    sheets = ordered_sheets(context.folder, pupils, QueryParams(urlencode(query, doseq=True)))
    with st.container(horizontal=True):
        widgets.download(words("print.download", count=len(sheets)), "sheets.pdf", True, **query)
        if sheets[0].items and "code" not in query and st.button(words("print.other_dice")):
            st.session_state["seed"] += 1
            st.rerun()
    show_left_out(context, [([one.id for one in pupils], [Task(1, sheets[0].recipe.topic)])])
    warn_of_missing_letters(context, names_on(sheets))
    picture = b64encode(document_of(sheets[:1], False, context.folder).pictures(110)[0]).decode()
    label = escape(words("print.preview", code=sheets[0].recipe.code))
    # In the page itself: `st.image` would put it at an address that anyone can open.
    st.html(f'<img class="yams preview" alt="{label}" src="data:image/png;base64,{picture}">')
