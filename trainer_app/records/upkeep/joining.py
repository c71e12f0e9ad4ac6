"""Adding what another computer's backup has, and these records lack. Nothing is deleted by it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from exercises.messages import YamsError
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.finished_games import read_record
from trainer_app.records.games.journal import replay
from trainer_app.records.games.work import WORK_TABLES, add_work, entries_of, held_ids
from trainer_app.records.links.contents import ChildLink
from trainer_app.records.links.kept import is_newer, kept_links, known_tags, latest_for
from trainer_app.records.links.opening import with_changes, with_home_choices
from trainer_app.records.school.challenges import close_challenge
from trainer_app.records.school.grades import all_decisions, join_decisions
from trainer_app.records.school.pupils import (
    Pupil,
    all_pupils,
    editing_pupils,
    find_pupil,
    is_erased,
    pupil_known_as,
    pupils_by_id,
    store_pupils,
)
from trainer_app.records.school.settings import keep_zone, read_settings, settle_terms
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.side_files import stage_file
from trainer_app.records.upkeep.backup import Backup, copy_tables, read_backup, side_files
from trainer_app.records.upkeep.erasing import leave_out_erased, spare_those_here
from trainer_app.records.upkeep.merging import absorb
from trainer_app.records.upkeep.same_child import join_players, take_link

LARGEST_COPY_MB = 100
_SCHOOL = (
    *("assignments", "assigned", "challenges", "challenged", "saved_groups", "members"),
    *("batches", "printed", "matches", "ended_cards", "erased", "merged_cards"),
    *(
        "class_goals",
        "own_goals",
        "plans",
        "receipts",
        "further_goes",
        "old_pages",
        "class_methods",
    ),
)


class Joined(NamedTuple):
    pupils: list[Pupil]
    answers: int


def join_backup(folder: Folder, backup: Backup) -> Joined:
    """Returns what was added. Pupils are matched by id, never by name."""
    records = backup.records
    with folder.writing():  # A new folder gets its store.
        is_first = not pupils_by_id(folder)
        if not is_first and read_settings(folder).simulated != read_settings(records).simulated:
            raise YamsError("error.joins_simulated")
    _follow_today(folder, records)
    spare_those_here(folder, records)
    keep_zone(folder, records)
    with folder.beside(records.serialized()) as db, folder.writing():
        newcomers = _add_pupils(folder, records)
        if is_first:
            copy_tables(db, "other", "main", ["settings"], "REPLACE")
        copy_tables(db, "other", "main", _SCHOOL, "IGNORE")
        for pupil_id, decisions in all_decisions(records).items():
            settle_terms(folder, records)
            join_decisions(folder, pupil_id, decisions)
        answers = _add_work(folder, records)
    return Joined(newcomers, answers)


def load_copy(folder: Folder, raw: bytes, file: str) -> list[Pupil]:
    """Add a family's backup at home, and return its pupils. Its links give them their homework.

    A pupil on both devices keeps what was chosen on this one, unless a newer link changes it.
    """
    records = read_backup(raw, file, LARGEST_COPY_MB).records
    if read_settings(records).simulated:
        raise YamsError("error.not_a_backup", file=file)
    with folder.writing():
        _follow_today(folder, records)
        _follow_pages(folder, records)
        scanned = list(_with_copied_settings(folder, records))
        newcomers = _add_pupils(folder, records)
        last = folder.value("SELECT coalesce(max(number), 0) FROM arrivals")
        _add_work(folder, records)
        folder.add("own_goals", records.rows("SELECT * FROM own_goals"))
        # The copy's work was not dated by this device's clock, so no sync may correct it.
        folder.run("UPDATE arrivals SET is_dated = 1 WHERE number > ?", last)
        for link in kept_links(records):
            take_link(folder, link)
        for pupil in (*newcomers, *scanned):  # Their links have undone what was chosen at home.
            if now := find_pupil(folder, pupil.id):
                store_pupils(folder, [replace(pupil, name=now.name, other_ids=now.other_ids)])
        for pupil in all_pupils(records):
            here = {one.id for key in pupil.other_ids if (one := find_pupil(folder, key))}
            for other_id in here if find_pupil(folder, pupil.id) else ():
                join_players(folder, pupil.id, other_id)
        apart = "INSERT OR IGNORE INTO told_apart SELECT a.id, b.id FROM pupils a, pupils b"
        folder.run_each(
            f"{apart} WHERE a.id = ? AND b.id = ?", records.rows("SELECT * FROM told_apart")
        )
        _close_begun_challenges(folder)
    return all_pupils(records)


def _follow_today(folder: Folder, records: Folder) -> None:
    """Make the erasures and merges in `records` that have been made here."""
    leave_out_erased(folder, records)
    for pupil in all_pupils(records):
        known = [
            pupil_known_as(folder, pupil.id),
            *(find_pupil(folder, one) for one in pupil.other_ids),
        ]
        if (here := next(filter(None, known), pupil)).id != pupil.id:
            _give_id(records, pupil, here.id)


def _follow_pages(folder: Folder, records: Folder) -> None:
    """A page from school, on either device, proves two ids to be one child's."""
    tags = {pupil.id: known_tags(folder, pupil) for pupil in all_pupils(folder)}
    for pupil in all_pupils(records):
        same = [here for here in tags if tags[here] & known_tags(records, pupil)]
        if same and pupil.id not in tags:
            _give_id(records, pupil, same[0])


def _give_id(records: Folder, pupil: Pupil, new_id: str) -> None:
    if not find_pupil(records, new_id):
        store_pupils(records, [replace(pupil, id=new_id, other_ids=())])
    absorb(records, new_id, pupil.id)


def _with_copied_settings(folder: Folder, records: Folder) -> Iterator[Pupil]:
    """The players who were set up here by their page, before any copy of theirs was loaded."""
    for theirs in all_pupils(records):
        own = find_pupil(folder, theirs.id)
        page = own and latest_for(folder, own, ChildLink)
        if not own or not page or held_ids(folder, own.id) & held_ids(records, own.id):
            continue
        their_page = latest_for(records, theirs, ChildLink)
        if is_newer(page, their_page):
            theirs = with_changes(theirs, page, their_page)
        elif their_page:
            own, page = with_changes(own, their_page, page), their_page
        yield with_home_choices(own, page.pupil, theirs)


def _add_pupils(folder: Folder, records: Folder) -> list[Pupil]:
    with editing_pupils(folder) as pupils:
        new = [one for one in pupils_by_id(records) if one not in pupils]
        used = {one for pupil in pupils.values() for one in (pupil.id, *pupil.other_ids)}
        for theirs in pupils_by_id(records).values():
            if is_erased(folder, theirs.id):
                raise YamsError("error.changed_meanwhile")
            own = pupils.get(theirs.id, replace(theirs, other_ids=()))
            more = [one for one in theirs.other_ids if one not in used]
            pupils[own.id] = replace(own, other_ids=(*own.other_ids, *more))
    ended = set(folder.column("SELECT digest FROM ended_cards"))
    cards = [(key, one) for one, key in records.rows("SELECT * FROM cards") if one in new]
    folder.run_each(
        "UPDATE OR IGNORE cards SET key = ? WHERE pupil = ?",
        [c for c in cards if digest(c[0]) not in ended],
    )
    for name, content in side_files(records).items():
        if not (folder.root / name).exists():
            stage_file(folder, name, content)
    return [pupils[one] for one in new]


def _add_work(folder: Folder, records: Folder) -> int:
    added = 0
    for pupil_id in pupils_by_id(records):
        before = held_ids(folder, pupil_id)
        rows, entries = read_answers(records, pupil_id), entries_of(records, pupil_id)
        added += add_work(folder, pupil_id, rows, entries)
        for table in WORK_TABLES:
            query = f"SELECT sender, pupil, id FROM {table} WHERE pupil = ?"
            sent = records.rows(f"{query} AND sender NOT IN ('', pupil)", pupil_id)
            change = f"UPDATE {table} SET sender = ? WHERE pupil = ? AND id = ?"
            folder.run_each(change, [row for row in sent if row[2] not in before])
        taken = set(records.column("SELECT id FROM taken WHERE pupil = ?", pupil_id))
        folder.add("taken", [(pupil_id, one) for one in taken - before])
    _add_open_games(folder, records)
    return added


def _add_open_games(folder: Folder, records: Folder) -> None:
    """A game stays as it is here, unless the other device has played on in it, or ended it."""
    for game_id, pupil_id in folder.rows("SELECT id, pupil FROM open_games"):
        if read_record(folder, pupil_id, game_id):
            folder.run("DELETE FROM open_games WHERE id = ?", game_id)
    for game_id, pupil_id, mode, text in records.rows("SELECT * FROM open_games"):
        ours = folder.value(
            "SELECT journal FROM open_games WHERE pupil = ? AND mode = ?", pupil_id, mode
        )
        if text.startswith(ours or "") and not read_record(folder, pupil_id, game_id):
            folder.add("open_games", [(game_id, pupil_id, mode, text)], "REPLACE")
    _close_begun_challenges(folder)


def _close_begun_challenges(folder: Folder) -> None:
    for pupil_id, text in folder.rows(
        "SELECT pupil, journal FROM open_games WHERE mode = 'challenge'"
    ):
        if journal := replay(text):
            close_challenge(folder, journal.setup.challenge, only_for=pupil_id)
