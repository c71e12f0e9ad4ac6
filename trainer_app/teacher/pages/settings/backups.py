"""Downloading a backup, restoring one from a file or a daily copy, and checking the files."""

from datetime import datetime
from pathlib import Path

import streamlit as st

from trainer_app.language.formats import full_date, listed
from trainer_app.language.translation import Words
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.kept_backups import DAILY, MOST, MOST_MB, kept_backups
from trainer_app.records.upkeep.restoring import Preview, preview_backup, restore_backup
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext

_MOST_NAMES = 40


def show_backups(context: PageContext) -> None:
    words = context.words
    with widgets.explaining(words):
        _save_or_restore(context)
    widgets.heading(words("backups.files"), words("data.where", folder=str(context.folder.root)))
    if not st.button(words("data.check")):
        return
    if found := find_problems(context.folder):
        widgets.points([("", words.of(problem)) for problem in found])
    else:
        widgets.text(words("cli.no_problem"), "success")


def _save_or_restore(context: PageContext) -> None:
    words = context.words
    widgets.heading(words("data.backup"), words("data.backup_note"))
    widgets.download(words("data.download_backup"), "backup.zip", True)
    widgets.heading(words("data.restore"), words("backups.kept", days=MOST[DAILY], limit=MOST_MB))
    kept = _pick_kept(context)
    if kept:
        _offer(context, kept, kept.name, kept.name)
    elif upload := st.file_uploader(words("backups.from_file"), key=widgets.fresh("backup")):
        _offer(context, upload.getvalue(), upload.name, upload.file_id)


def _pick_kept(context: PageContext) -> Path | None:
    words = context.words
    options: dict[Path | None, str] = {None: "–"}
    for one in kept_backups(context.folder):
        when = _when(one.made, words)
        is_daily = one.kind == DAILY
        options[one.path] = when if is_daily else words("backups.before_restore", when=when)
    if len(options) == 1:
        return None
    return widgets.select(words("backups.pick"), options, key=widgets.fresh("kept_backup"))


def _offer(context: PageContext, source: bytes | Path, file: str, key: str) -> None:
    words, preview = context.words, preview_backup(context.folder, source, file)
    _show_preview(preview, words)
    if widgets.confirmed(words("data.restore_sure"), words("data.restore"), f"restore_{key}"):
        with st.spinner(words("backups.restoring")):
            restore_backup(context.folder, source, file)
            context.site.games.catch_up()
        widgets.done(f"{words('data.restored')} {_old_cards(preview, words)}".strip())


def _show_preview(preview: Preview, words: Words) -> None:
    when = _when(preview.made, words)
    widgets.text(words("backups.holds", when=when, count=len(preview.pupils)))
    widgets.points(
        [
            (
                words("room.lead", text=name or words("room.no_class")),
                _names([pupil for pupil in preview.pupils if pupil.class_name == name], words),
            )
            for name in sorted({pupil.class_name for pupil in preview.pupils})
        ]
    )
    widgets.text(words("backups.answers", then=preview.answers, now=preview.answers_today))
    if leaving := preview.leaving:
        names = _names(leaving, words)
        widgets.text(words("backups.leaving", count=len(leaving), names=names), "warning")
    if preview.with_old_card:
        widgets.text(_old_cards(preview, words), "warning")


def _old_cards(preview: Preview, words: Words) -> str:
    pupils = preview.with_old_card
    return words("backups.old_cards", names=_names(pupils, words)) if pupils else ""


def _names(pupils: list[Pupil], words: Words) -> str:
    names = [pupil.name for pupil in pupils[:_MOST_NAMES]]
    if more := len(pupils) - len(names):
        names.append(words("backups.others", count=more))
    return listed(names, words)


def _when(made: datetime, words: Words) -> str:
    day = full_date(made.date(), words)
    return words("backups.when", day=day, hour=made.hour, minute=f"{made:%M}")
