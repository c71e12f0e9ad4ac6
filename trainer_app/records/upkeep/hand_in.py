"""Answers that travel from a family's computer to the teacher's. Each counts once."""

import json
from collections import defaultdict
from dataclasses import dataclass, field, replace

from exercises.messages import YamsError
from trainer_app.files import decode
from trainer_app.records.answers.answer_files import add_missing, read_answers
from trainer_app.records.answers.rows import REQUIRED, Row, parse_answers
from trainer_app.records.games.finished_games import (
    Record,
    add_records,
    json_line,
    read_records,
    summary_of,
)
from trainer_app.records.school.pupils import PUPIL_ID, Pupil, all_pupils, editing_pupils, get_pupil
from trainer_app.records.spreadsheets.csv_files import encode_rows, find_table
from trainer_app.records.spreadsheets.workbooks import is_workbook, read_workbook
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.hand_in_file import HAND_IN_FORMAT

LARGEST_FILE = 50 * 1024 * 1024


@dataclass(frozen=True)
class Delivery:
    """One pupil's part of a file. `sender` is their id in the folder that it comes from."""

    file: str
    sender: str
    name: str
    rows: list[Row]
    games: list[Record] = field(default_factory=list)


def read_deliveries(raw: bytes, file: str) -> list[Delivery]:
    """From a hand-in file, an answers file or an export. A damaged one is refused whole."""
    if len(raw) > LARGEST_FILE:
        raise YamsError("error.too_large", file=file, limit="50 MB")
    if is_workbook(raw):
        sheets = [
            encode_rows(cells for _, cells in rows) for rows in read_workbook(raw, file).values()
        ]
        tables = [sheet for sheet in sheets if find_table(decode(sheet[:20_000]), REQUIRED)]
        return _by_sender([row for table in tables or [b"?"] for row in _rows(table, file)], file)
    text = decode(raw).lstrip()
    if not text:
        raise YamsError("error.damaged_file", file=file)
    return (
        [_from_hand_in(text, file)] if text.startswith("{") else _by_sender(_rows(raw, file), file)
    )


def receiver_of(folder: Folder, delivery: Delivery) -> Pupil | None:
    """By id, or by an earlier match. Never by name."""
    pupils = all_pupils(folder)
    by_id = (pupil for pupil in pupils if pupil.id == delivery.sender)
    return next(by_id, None) or next((p for p in pupils if delivery.sender in p.other_ids), None)


def take_in(folder: Folder, delivery: Delivery, pupil_id: str) -> tuple[int, int]:
    """How many answers were added, and how many were there already."""
    get_pupil(folder, pupil_id)
    earlier, rows = receiver_of(folder, delivery), {row.id: row for row in delivery.rows}
    games = delivery.games
    if earlier and earlier.id != pupil_id:
        # What went to another pupil under an earlier match must not count a second time.
        for row in read_answers(folder, earlier.id).rows:
            rows.pop(row.id, None)
        known = {record["id"] for record in read_records(folder, earlier.id)}
        games = [record for record in games if record["id"] not in known]
    added = add_missing(folder, pupil_id, [row._replace(pupil=pupil_id) for row in rows.values()])
    add_records(folder, pupil_id, games)
    if PUPIL_ID.fullmatch(delivery.sender) and (
        not earlier or earlier.id not in (pupil_id, delivery.sender)
    ):
        with editing_pupils(folder) as pupils:
            for pupil in list(pupils.values()):
                if (delivery.sender in pupil.other_ids) != (pupil.id == pupil_id):
                    others = set(pupil.other_ids) ^ {delivery.sender}
                    pupils[pupil.id] = replace(pupil, other_ids=tuple(sorted(others)))
    return added, len(delivery.rows) - added


def _rows(raw: bytes, file: str) -> list[Row]:
    answers = parse_answers(raw, file)
    for problem in answers.problems:
        if problem.key != "problem.doubled":
            raise YamsError(problem.key, **problem.values)
    return answers.rows


def _by_sender(rows: list[Row], file: str) -> list[Delivery]:
    by_sender = defaultdict(list)
    for row in rows:
        by_sender[row.pupil].append(row)
    return [Delivery(file, sender, "", own) for sender, own in by_sender.items()]


def _from_hand_in(text: str, file: str) -> Delivery:
    try:
        table = json.loads(text)
        json_line(table)  # Refuses text that cannot be stored.
        if table["yams_hand_in"] > HAND_IN_FORMAT:
            raise YamsError("error.newer_file", file=file)
        for record in table["games"]:
            summary_of(record)
        rows = _rows(table["answers"].encode(), file)
        return Delivery(file, str(table["pupil"]), str(table["name"])[:60], rows, table["games"])
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise YamsError("error.damaged_file", file=file) from error
