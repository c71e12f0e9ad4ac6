"""Which families need a new page. A trigger in `schema.sql` notes each change of name or level."""

from collections.abc import Iterable

from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import Folder


def needing_a_page(folder: Folder, pupils: Iterable[Pupil]) -> list[Pupil]:
    """A change that was undone needs no page, nor does a school that has given up its site."""
    rows = folder.rows("SELECT * FROM old_pages") if read_settings(folder).site else []
    old = {pupil_id: (name, level) for pupil_id, name, level in rows}
    return [one for one in pupils if one.id in old and old[one.id] != (one.name, one.level)]


def outdate_page(folder: Folder, pupil_id: str) -> None:
    """Only a new page tells a family's device of a merge, or gives it a new year's holidays."""
    if read_settings(folder).site:
        folder.add("old_pages", [(pupil_id, "", "")], "REPLACE")


def note_pages_given(folder: Folder, pupils: Iterable[Pupil]) -> None:
    """`pupils` are as their pages show them: a colleague may have changed one meanwhile."""
    change = "UPDATE old_pages SET name = ?, level = ? WHERE pupil = ?"
    with folder.writing():
        folder.run_each(change, [(one.name, one.level, one.id) for one in pupils])
        folder.run(
            "DELETE FROM old_pages WHERE (pupil, name, level) IN"
            " (SELECT id, name, level FROM pupils)"
        )
