"""What each child did: their answers, ended games, journals, and the files matched to them."""

import json
from collections import defaultdict

from trainer_app.records.answers.history import add_answers
from trainer_app.records.answers.log import log_name
from trainer_app.records.answers.parsing import parse_answers, row_from_cells
from trainer_app.records.answers.rows import Row
from trainer_app.records.games.finished_games import json_text
from trainer_app.records.games.journal import replay, reseated
from trainer_app.records.games.open_games import end_game
from trainer_app.records.games.work import AMONG, WORK_TABLES, add_entries, read_entry
from trainer_app.records.intake.format_1.old_folder import OldFolder, owner_of, stored_text
from trainer_app.records.storage.logs import mark_replaceable


def read_work(old: OldFolder) -> None:
    for pupil_id, names in _by_owner(old, "written/*.answers.copy", "answers/*.csv").items():
        _read_answers(old, pupil_id, names)
    for pupil_id, names in _by_owner(old, "games/*.jsonl").items():
        for name in sorted(names, key=len):  # A sync tool's copy has the longer name, and loses.
            _read_games(old, pupil_id, name)
    for name in old.named("ended/*.jsonl", "open/*.jsonl"):
        _read_journal(old, name)
    for name in old.named("matches/*.json"):
        with old.entry_of(name):
            _read_match(old, name)


def _by_owner(old: OldFolder, *patterns: str) -> dict[str, list[str]]:
    """The file of a pupil who is on no list is set aside."""
    found = defaultdict(list)
    for name in old.named(*patterns):
        if owner := owner_of(name, old.pupil_ids):
            found[owner].append(name)
        else:
            old.set_aside(name)
    return found


def _read_answers(old: OldFolder, pupil_id: str, copies: list[str]) -> None:
    """The log has the corrections made by hand, so its rows win. Its copies fill the gaps."""
    log = old.raw(log_name(pupil_id))
    rows, lost_columns = _rows_in(old, log_name(pupil_id), log)
    for name in copies:
        if (raw := old.raw(name)) == log:
            continue
        for row in _rows_in(old, name, raw)[0].values():
            own = rows.setdefault(row.id, row)
            if lost_columns and name.startswith("written/"):
                rows[row.id] = own._replace(**{one: getattr(row, one) for one in lost_columns})
    add_answers(old.store, pupil_id, rows.values())
    mark_replaceable(old.store, log_name(pupil_id), log)


def _rows_in(old: OldFolder, name: str, raw: bytes) -> tuple[dict[str, Row], list[str]]:
    """A file's rows by id, and the columns that it has lost."""
    answers = parse_answers(stored_text(raw), name)
    if answers.problems or answers.has_remarks:
        old.set_aside(name)
    return answers.rows, answers.lost_columns


def _read_games(old: OldFolder, pupil_id: str, name: str) -> None:
    """One transaction takes the whole file. A damaged line is refused before it adds anything."""
    with old.store.writing():
        for line in filter(bytes.strip, old.raw(name).splitlines()):
            with old.entry_of(name):
                add_entries(old.store, pupil_id, [read_entry(line)[1]])


def _read_journal(old: OldFolder, name: str) -> None:
    """A last line that was cut short is a move that nobody saw accepted, and is left out."""
    lines = []
    for line in old.raw(name).split(b"\n")[:-1]:
        with old.entry_of(name):
            lines.append(_without_its_rows(old, line))
    journal = None if name in old.not_all_read else replay("\n".join(lines))
    if journal and (gone := set(journal.pupils) - old.pupil_ids):
        journal = reseated(journal, dict.fromkeys(gone))
    starter = owner_of(name, old.pupil_ids)
    if journal and journal.state.is_over:
        end_game(old.store, journal)
    elif journal and starter:
        game = journal.id, starter, journal.setup.mode.value, journal.text
        if not old.store.add("open_games", [game]):
            old.set_aside(name)
    else:
        old.set_aside(name)


def _without_its_rows(old: OldFolder, line: bytes) -> str:
    """A journal's line carried its answers, which the log may lack. They go to the store."""
    entry = json.loads(line)
    logged, doubted = entry.pop("row", None), entry.pop("row_in_doubt", None)
    for cells in filter(None, [*entry.pop("settled_rows", []), logged]):
        if (row := row_from_cells(cells)).pupil in old.pupil_ids:
            add_answers(old.store, row.pupil, [row])
    if logged or doubted:
        entry["expected"] = row_from_cells(logged or doubted).expected
    if doubted:
        entry["in_doubt"] = row_from_cells(doubted).ms
    entry.pop("number", None)
    return json_text(entry)


def _read_match(old: OldFolder, name: str) -> None:
    pupil_id, sender, _ = name.removeprefix("matches/").split(".")
    table = json.loads(old.raw(name))
    ids = [*table["answers"], *(read_entry(json.dumps(one))[0] for one in table["games"])]
    old.store.add("matches", [(pupil_id, sender, str(table["name"]))])
    for work in WORK_TABLES:
        change = f"UPDATE {work} SET sender = ? WHERE pupil = ? AND id {AMONG}"
        old.store.run(change, sender, pupil_id, json.dumps(ids))
