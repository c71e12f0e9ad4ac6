"""A class's groups, by need and the teacher's own, on paper and for a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exercises.tutor.groups import groups_to_help, suggested_activity
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.printing.compiling import Document
from trainer_app.records.school.groups import groups_among
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.frames import load_class
from trainer_app.spreadsheets.csv_files import BOM, encode_rows


class _Listed(NamedTuple):
    title: str
    # Each with the evidence of their need, if that is what they share.
    members: list[tuple[Pupil, str]]
    activity: str = ""


def _groups(folder: Folder, pupils: Sequence[Pupil], words: Words) -> Iterator[_Listed]:
    by_id = {pupil.id: pupil for pupil in pupils}
    for number, group in enumerate(groups_to_help(load_class(folder, pupils).learners), start=1):
        yield _Listed(
            f"{number}. {words.of(group.title)}",
            [(by_id[pupil], words.of(need.evidence)) for pupil, need in group.members],
            words.of(suggested_activity(group.topic)),
        )
    for saved in groups_among(folder, by_id):
        yield _Listed(saved.name, [(by_id[pupil], "") for pupil in saved.pupils])


def groups_csv(folder: Folder, pupils: Sequence[Pupil], words: Words) -> bytes:
    titles = ("today.group", "column.first_name", "column.level", "today.need")
    rows = [
        [group.title, pupil.name, words(f"level.{pupil.level}"), evidence]
        for group in _groups(folder, pupils, words)
        for pupil, evidence in group.members
    ]
    return BOM + encode_rows([list(map(words, titles)), *rows])


def groups_pdf(folder: Folder, pupils: Sequence[Pupil], words: Words) -> bytes:
    def body(group: _Listed) -> str:
        lines = [
            f"• {words('room.lead', text=pupil.name)} {evidence}" if evidence else f"• {pupil.name}"
            for pupil, evidence in group.members
        ]
        return "\n".join([*lines, group.activity]).strip()

    settings = read_settings(folder)
    page = {
        "page": "notice",
        "title": words("today.groups"),
        "intro": formats.full_date(times.now().date(), words),
        "parts": [[group.title, body(group)] for group in _groups(folder, pupils, words)],
        "contact": words("today.notes"),
        "footer": pupils[0].class_name,
        "mark": words("board.simulated") if settings.simulated else "",
    }
    return Document(words("today.groups"), words.language, settings.paper, [page]).pdf()
