"""Importing pupils from pasted names or a school's export. Only the last button stores."""

from collections import Counter
from dataclasses import replace
from io import BytesIO

import streamlit as st

from trainer_app.records.school.pupils import MAX_NAME, as_spelled, clean_name
from trainer_app.records.school.settings import read_settings
from trainer_app.rosters.columns import Columns, Names
from trainer_app.rosters.entries import AmbiguousListError, pupils_of, read_lines, require_read_well
from trainer_app.rosters.lines import Entry, Why
from trainer_app.rosters.sheets import LARGEST_FILE, Sheet
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.file_picker import pick_files
from trainer_app.teacher.pages.pupils.list_preview import preview_and_store
from trainer_app.teacher.routes.file_jobs import read_list
from trainer_app.teacher.shell.page_context import PageContext
from trainer_app.web.uploads import Upload


def add_pupils(context: PageContext) -> None:
    words = context.words
    widgets.text(words("list.privacy"), "note")
    left, right = st.columns(2)
    with left:
        uploads = pick_files(context, words("list.upload"), "upload", LARGEST_FILE // 2**20)
    pasted = right.text_area(
        words("list.paste"), key=widgets.fresh("pasted"), height=130, persist_state="session"
    )
    right.button(words("list.read"))  # Leaving the text area is what sends its text.
    if not uploads and not pasted.strip():
        return
    upload = uploads[0] if uploads else Upload(words("list.pasted"), BytesIO(pasted.encode()))
    sheets, file = read_list(upload), upload.name
    try:
        lines = read_lines(sheets, file)
    except AmbiguousListError as error:
        widgets.text(words.of(error.message), "warning")
        if not (pointed := _point_at_columns(context, sheets[0])):
            return
        others = (replace(one, why=one.why or Why.OTHER_SHEET) for one in sheets[1:])
        lines = read_lines([pointed, *others], file)
    with st.container(), widgets.explaining(words):
        require_read_well(lines, file)
    preview_and_store(context, lines, _pick_class(context, pupils_of(lines)))


def _point_at_columns(context: PageContext, sheet: Sheet) -> Sheet | None:
    words, first_rows = context.words, [sheet.header, *(cells for _, cells in sheet.rows[:3])]
    columns: dict[int | None, str] = {None: "–"}
    for at in range(min(max(map(len, first_rows)), 100)):
        columns[at] = f"{at + 1}. " + ", ".join(
            row[at][:25] for row in first_rows if row[at:] and row[at]
        )
    kinds = {names: words(f"names.{names}") for names in Names if names is not Names.UNKNOWN}
    left, right = st.columns(2)
    with left:
        name = widgets.select(words("list.name_column"), columns)
        names = widgets.select(words("list.name_kind"), kinds)
        has_titles = not sheet.header and st.checkbox(words("list.has_titles"))
    with right:
        known = sheet.columns or Columns(0)
        surname = widgets.select(words("list.surname_column"), columns)
        level = widgets.select(words("column.level"), columns, known.level)
        class_name = widgets.select(
            words("column.class"), columns, known.class_name, "class_column"
        )
    if name is None:
        return None
    chosen = Columns(name, names, () if surname is None else (surname,), level, class_name)
    if has_titles:
        (number, titles), *rows = sheet.rows
        sheet = replace(sheet, header=titles, header_number=number, rows=rows)
    return replace(sheet, columns=chosen)


def _pick_class(context: PageContext, entries: list[Entry]) -> str:
    words, sizes = context.words, Counter(entry.class_name for entry in entries)
    if not any(sizes):
        usual = "" if read_settings(context.folder).simulated else context.class_name
        return clean_name(st.text_input(words("list.class_name"), usual, MAX_NAME))
    titles = {name: f"{name or words('room.no_class')} ({size})" for name, size in sizes.items()}
    own = as_spelled(context.class_name, titles) if context.class_name else None
    return widgets.select(words("list.which_class"), titles, own)
