"""Downloading a backup, restoring one from a file or a daily copy, and checking the files."""

from dataclasses import replace
from datetime import datetime
from math import ceil
from pathlib import Path

import streamlit as st

from trainer_app.language.formats import full_date, listed
from trainer_app.language.translation import Words
from trainer_app.records.answers.history import count_answers
from trainer_app.records.school.access import links_of
from trainer_app.records.school.pupils import Pupil, all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.side_files import set_aside
from trainer_app.records.upkeep.check import conflicted_copies
from trainer_app.records.upkeep.kept_backups import (
    BEFORE_RESTORE,
    BEFORE_UPGRADE,
    DAILY,
    MOST,
    MOST_MB,
    kept_backups,
)
from trainer_app.records.upkeep.losses import MOST_NAMES, backup_contents, restore_losses
from trainer_app.records.upkeep.restoring import Preview
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.file_picker import pick_files
from trainer_app.teacher.routes import file_jobs
from trainer_app.teacher.shell.page_context import PageContext
from trainer_app.web.uploads import Upload

_KINDS = {BEFORE_RESTORE: "backups.before_restore", BEFORE_UPGRADE: "backups.before_upgrade"}


def show_backups(context: PageContext) -> None:
    words = context.words
    with widgets.explaining(words):
        _save_or_restore(context)
    where = words("data.where", folder=str(context.folder.root))
    if limit := context.folder.size_limit:
        where = words("size.used", used=ceil(context.folder.size() / 10**6), limit=limit // 10**6)
    widgets.heading(
        words("backups.files"), where if limit else f"{where} {words('backups.csv_note')}"
    )
    if not st.button(words("data.check")):
        return
    if found := file_jobs.check(context.folder):
        widgets.points([("", widgets.with_remedy(problem, words)) for problem in found])
    else:
        widgets.text(words("cli.no_problem"), "success")


def _save_or_restore(context: PageContext) -> None:
    words = context.words
    widgets.heading(words("data.backup"), words("data.backup_note"))
    widgets.download(words("data.download_backup"), "backup.zip", True)
    kept_note = "backups.on_server" if context.site.address.public_url else "backups.kept"
    widgets.heading(words("data.restore"), words(kept_note, days=MOST[DAILY], limit=MOST_MB))
    kept = _pick_kept(context)
    if kept:
        _offer(context, kept, kept.name)
    else:
        uploads = pick_files(context, words("backups.from_file"), "backup", MOST_MB)
        with st.expander(words("backups.unpacked_title")):
            widgets.text(words("backups.unpacked"))
        for upload in uploads:
            _offer(context, upload, upload.id)


def _pick_kept(context: PageContext) -> Path | None:
    words = context.words
    options: dict[Path | None, str] = {None: "–"}
    if copies := conflicted_copies(context.folder):
        widgets.text(words("backups.has_conflict"), "warning")
        options |= {path: words("backups.conflicted", file=path.name) for path in copies}
    for one in kept_backups(context.folder):
        when = _when(one.made, words)
        options[one.path] = words(_KINDS[one.kind], when=when) if one.kind in _KINDS else when
    if len(options) == 1:
        return None
    return widgets.select(words("backups.pick"), options, key=widgets.fresh("kept_backup"))


def _preview(folder: Folder, source: Upload | Path, key: str) -> Preview:
    """Reading a class's backup takes seconds, so it is done again only if the pupils change."""
    pupils = all_pupils(folder)
    stamp = key, pupils, links_of(folder, [pupil.id for pupil in pupils])
    if st.session_state.get("backup_read", (None,))[0] != stamp:
        st.session_state["backup_read"] = stamp, file_jobs.preview(folder, source)
    preview: Preview = st.session_state["backup_read"][1]
    return replace(preview, answers_today=sum(count_answers(folder, one.id) for one in pupils))


def _offer(context: PageContext, source: Upload | Path, key: str) -> None:
    words, folder = context.words, context.folder
    preview = _preview(folder, source, key := widgets.fresh(key))
    _show_preview(preview, words)
    conflict = source if isinstance(source, Path) and source in conflicted_copies(folder) else None
    ways = {False: words("backups.replace"), True: words("backups.add")}
    is_adding = st.radio(
        words("backups.how"), list(ways), 1 if conflict else 0, ways.get, key=f"how_{key}"
    )
    losses = list(map(words.of, restore_losses(preview, is_adding)))
    sure = words("backups.add_sure" if is_adding else "data.restore_sure")
    action = words("backups.add" if is_adding else "data.restore")
    # A tick holds for what it was given to: another tab may have added a pupil since.
    if not widgets.confirmed(sure, action, f"restore_{key}_{hash((sure, *losses))}", losses):
        return
    del st.session_state["backup_read"]
    with st.spinner(words("backups.restoring")):
        if is_adding:
            pupils, answers = file_jobs.join(folder, source)
            outcome = words("store.joined", pupils=len(pupils), answers=answers)
        else:
            file_jobs.restore(folder, source)
            outcome = words("data.restored")
        if conflict:
            set_aside(folder, conflict)
        notes = restore_losses(replace(preview, leaving=[]), is_adding)
        widgets.done(" ".join([outcome, *map(words.of, notes)]))


def _show_preview(preview: Preview, words: Words) -> None:
    widgets.text(words.of(backup_contents(preview, lambda made: _when(made, words))))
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


def _names(pupils: list[Pupil], words: Words) -> str:
    names = [pupil.name for pupil in pupils[:MOST_NAMES]]
    if more := len(pupils) - len(names):
        names.append(words("backups.others", count=more))
    return listed(names, words)


def _when(made: datetime, words: Words) -> str:
    day = full_date(made.date(), words)
    return words("backups.when", day=day, hour=made.hour, minute=f"{made:%M}")
