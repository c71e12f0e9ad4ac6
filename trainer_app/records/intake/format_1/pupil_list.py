"""The pupils: `pupils.csv` wins over the app's own copy, which wins over a sync tool's."""

from collections.abc import Iterator
from contextlib import suppress

from exercises.messages import YamsError
from trainer_app.records.games.finished_games import DAMAGE
from trainer_app.records.intake.format_1.old_folder import OldFolder, owner_of
from trainer_app.records.school.pupils import (
    COLUMNS,
    MAX_NAME,
    PUPIL_ID,
    PUPILS_FILE,
    Pupil,
    checked,
    pupil_from_cells,
    store_pupils,
)
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.logs import mark_replaceable
from trainer_app.spreadsheets.csv_files import find_table

_OWN_LISTS = (PUPILS_FILE, "written/pupils.copy")


def read_pupils(old: OldFolder, names_strangers: bool) -> None:
    logs = {name[len("answers/") : -len(".csv")]: name for name in old.named("answers/*.csv")}
    found = _listed_pupils(old, set(logs))
    if names_strangers:
        known = {one for pupil in found.values() for one in (pupil.id, *pupil.other_ids)}
        for stem in sorted(logs):
            if not owner_of(logs[stem], known | found.keys()):
                found[stem] = Pupil(stem, stem[:MAX_NAME])
    pupils = [pupil for pupil in found.values() if PUPIL_ID.fullmatch(pupil.id)]
    if not pupils and PUPILS_FILE in old.not_all_read and not names_strangers:
        raise YamsError("problem.no_header", file=PUPILS_FILE, columns="id, name")
    old.pupil_ids = {pupil.id for pupil in pupils}
    # A class's id follows from its name, so that it is the same on every machine.
    old.store.add("classes", [(f"k{digest(one.class_name)[:7]}", one.class_name) for one in pupils])
    store_pupils(old.store, pupils)
    old.store.run("DELETE FROM other_ids WHERE id IN (SELECT id FROM pupils)")
    mark_replaceable(old.store, PUPILS_FILE, old.raw(PUPILS_FILE))


def _listed_pupils(old: OldFolder, have_logs: set[str]) -> dict[str, Pupil]:
    """A line that is cut or damaged serves only if no list has that pupil whole."""
    whole: dict[str, Pupil] = {}
    partial: dict[str, Pupil] = {}
    for name in old.named(*_OWN_LISTS, "pupils?*.csv"):
        for cells, is_cut in _lines(old, name):
            # A sync tool's copy may still list a pupil who was erased since.
            if name not in _OWN_LISTS and cells["id"] not in have_logs:
                continue
            if is_cut and not cells["name"]:  # The cut may be in the id.
                continue
            try:
                pupil = pupil_from_cells(tuple(cells[column] for column in COLUMNS))
                (partial if is_cut else whole).setdefault(pupil.id, pupil)
            except DAMAGE:
                old.set_aside(name)
                with suppress(YamsError):
                    pupil = checked(Pupil(cells["id"], cells["name"] or cells["id"]))
                    partial.setdefault(pupil.id, pupil)
    return whole | {one: pupil for one, pupil in partial.items() if one not in whole}


def _lines(old: OldFolder, name: str) -> Iterator[tuple[dict[str, str], bool]]:
    """Each line's cells by column, and whether the file ends in the middle of that line."""
    text = old.text(name)
    if not text.strip():
        return
    table = find_table(text, ("id", "name"))
    if table is None or set(table.names) - {"", *COLUMNS}:
        old.set_aside(name)
    if table is None:
        return
    for line, cells in table.rows:
        is_cut = line == table.rows[-1][0] and len(cells) < len(table.names) and text[-1] != "\n"
        yield dict.fromkeys(COLUMNS, "") | dict(zip(table.names, cells, strict=False)), is_cut
