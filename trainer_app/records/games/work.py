"""A child's work is their answers, games and choices. It is added, moved and taken away by id."""

import json
from collections.abc import Collection, Iterable, Mapping

from trainer_app.records.answers.history import add_answers, note_answers_changed
from trainer_app.records.answers.rows import PAPER, Row
from trainer_app.records.games.choices import add_choices, choice_of, choice_tables, gifts_not_due
from trainer_app.records.games.finished_games import (
    add_records,
    json_text,
    key_of,
    note_games_changed,
    record_texts,
    summary_of,
)
from trainer_app.records.storage.folder import Folder

WORK_TABLES = ("answers", "games", "choices")
AMONG = "IN (SELECT value FROM json_each(?))"
# Two pupils may have marks for one sheet, and the same game given up before its first turn.
_OF_ONE_PUPIL = {"games": "id NOT GLOB 's*' AND (is_complete OR total)"}
# In a hand-in file, a choice stands among the games with these fields, which format 1 asks for.
_IN_A_FILE = {"mode": "choice", "topic": "choice", "complete": False, "total": 0}

# Games and choices as a hand-in file has them: each one's JSON, by its id in the store.
Entries = Mapping[str, str]


def entries_of(folder: Folder, pupil_id: str) -> dict[str, str]:
    choices = {one["id"]: json_text(one | _IN_A_FILE) for one in choice_tables(folder, pupil_id)}
    return record_texts(folder, pupil_id) | choices


def entries_among(folder: Folder, pupil_id: str, ids: Collection[str]) -> dict[str, str]:
    theirs, listed = f"id {AMONG}", json.dumps(list(ids))
    games = folder.rows(
        f"SELECT id, record FROM games WHERE pupil = ? AND {theirs}", pupil_id, listed
    )
    choices = choice_tables(folder, pupil_id, theirs, listed)
    return dict(games) | {one["id"]: json_text(one | _IN_A_FILE) for one in choices}


def ids_among(
    folder: Folder, pupil_id: str, ids: Iterable[str], tables: Iterable[str] = WORK_TABLES
) -> set[str]:
    """Those of `ids` that the pupil has. It costs the same however long their history is."""
    query, listed = f"SELECT id FROM {{}} WHERE pupil = ? AND id {AMONG}", json.dumps(list(ids))
    return {one for table in tables for one in folder.column(query.format(table), pupil_id, listed)}


def read_entry(text: str | bytes) -> tuple[str, str]:
    """Raises one of `DAMAGE` if this is neither a game nor a choice."""
    table = json.loads(text)
    (text := json_text(table)).encode()
    if table["mode"] == _IN_A_FILE["mode"]:
        choice_of(table)
        return str(table["id"]), text
    summary_of(table)
    return key_of(table, text), text


def held_ids(folder: Folder, pupil_id: str, table: str = "", sender: str | None = None) -> set[str]:
    """Of one table or all three, and of all senders unless one is named."""
    query = "SELECT json_group_array(id) FROM {} WHERE pupil = ? AND sender = coalesce(?, sender)"
    tables = [table] if table else WORK_TABLES
    lists = (folder.value(query.format(one), pupil_id, sender) for one in tables)
    return {one for ids in lists for one in json.loads(ids)}


def add_work(
    folder: Folder, pupil_id: str, rows: Iterable[Row], entries: Entries, sender: str = ""
) -> int:
    """Add what no pupil has, and was not taken from this one. Returns how many answers that is."""
    with folder.writing():
        new = {row.id: row for row in rows}
        # A sheet that is marked here keeps these marks.
        sheets = {row.game for row in new.values() if row.mode == PAPER}
        marked = ids_among(folder, pupil_id, sheets)
        new = {key: row for key, row in new.items() if row.mode != PAPER or row.game not in marked}
        known = ids_among(folder, pupil_id, [*new, *entries], (*WORK_TABLES, "taken"))
        known |= gifts_not_due(folder, entries)
        ids = _nobodys(folder, (new.keys() | entries.keys()) - known)
        add_entries(folder, pupil_id, (entries[key] for key in entries if key in ids), sender)
        return add_answers(folder, pupil_id, [new[one] for one in sorted(ids & new.keys())], sender)


def add_entries(folder: Folder, pupil_id: str, texts: Iterable[str], sender: str = "") -> None:
    for table in map(json.loads, texts):
        add = add_choices if table["mode"] == _IN_A_FILE["mode"] else add_records
        add(folder, pupil_id, [table], sender)


def move_work(
    folder: Folder, holder: str, heir: str | None, ids: Collection[str], sender: str | None = None
) -> None:
    """Take work from a pupil, for another or for nobody. `sender` replaces the rows' own."""
    listed, theirs = json.dumps(list(ids)), f"WHERE pupil = ? AND id {AMONG}"
    with folder.writing():
        first = folder.value(f"SELECT min(id) FROM answers {theirs}", holder, listed)
        for table in WORK_TABLES:
            taking = f"INSERT OR IGNORE INTO taken SELECT pupil, id FROM {table} {theirs}"
            folder.run(taking, holder, listed)
            if heir:
                change = f"UPDATE OR IGNORE {table} SET pupil = ?, sender = coalesce(?, sender)"
                folder.run(f"{change} {theirs}", heir, sender, holder, listed)
            folder.run(f"DELETE FROM {table} {theirs}", holder, listed)
        for pupil_id in filter(None, (holder, heir)):
            forgive(folder, pupil_id)
            note_games_changed(folder, pupil_id)
            if first:
                note_answers_changed(folder, pupil_id, first)


def drop_work(folder: Folder, pupil_id: str, ids: Collection[str]) -> None:
    """On a device, for what the school has taken or replaces. Nothing keeps it from coming back."""
    listed, theirs = json.dumps(list(ids)), f"WHERE pupil = ? AND id {AMONG}"
    with folder.writing():
        first = folder.value(f"SELECT min(id) FROM answers {theirs}", pupil_id, listed)
        if sum(folder.run(f"DELETE FROM {one} {theirs}", pupil_id, listed) for one in WORK_TABLES):
            note_games_changed(folder, pupil_id)
        if first:
            note_answers_changed(folder, pupil_id, first)


def forgive(folder: Folder, pupil_id: str) -> None:
    """What the teacher has given back to a pupil no longer counts as taken from them."""
    for table in WORK_TABLES:
        held = f"SELECT 1 FROM {table} WHERE pupil = taken.pupil AND id = taken.id"
        folder.run(f"DELETE FROM taken WHERE pupil = ? AND EXISTS ({held})", pupil_id)


def _nobodys(folder: Folder, ids: set[str]) -> set[str]:
    held: set[str] = set()
    # Ids of one letter sort by time, so each pupil's rows are looked through for these dates only.
    for letter in {one[:1] for one in ids}:
        own = sorted(one for one in ids if one[:1] == letter)
        for table in WORK_TABLES:
            query = (
                f"SELECT id FROM {table} WHERE pupil IN (SELECT id FROM pupils)"
                f" AND id BETWEEN ? AND ? AND +id {AMONG} AND {_OF_ONE_PUPIL.get(table, 'TRUE')}"
            )
            held.update(folder.column(query, own[0], own[-1], json.dumps(own)))
    return ids - held
