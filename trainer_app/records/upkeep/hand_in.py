"""Answers that travel from a family's computer to the teacher's. Each counts once."""

import json

from exercises.messages import Message, YamsError, say
from trainer_app.files import decode
from trainer_app.records.answers.answer_files import add_missing, read_answers
from trainer_app.records.games.finished_games import (
    add_records,
    json_line,
    read_records,
    summary_of,
)
from trainer_app.records.school.pupils import Pupil, all_pupils, find_pupil, get_pupil
from trainer_app.records.spreadsheets.workbooks import is_workbook
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.delivery import Delivery
from trainer_app.records.upkeep.exported_answers import rows_by_sender, whole_rows
from trainer_app.records.upkeep.hand_in_file import HAND_IN_FORMAT
from trainer_app.records.upkeep.matches import (
    NOBODY,
    Match,
    joined,
    lead_sender_to,
    matches_of,
    move_match,
    names_differ,
    note_match,
    sender_key,
)

LARGEST_FILE = 50 * 1024 * 1024


def read_deliveries(raw: bytes, file: str) -> list[Delivery]:
    """From a hand-in file, an answers file or an export. A damaged one is refused whole."""
    if len(raw) > LARGEST_FILE:
        raise YamsError("error.too_large", file=file, limit="50 MB")
    if not is_workbook(raw):
        start = decode(raw[:4096]).lstrip()
        if start.startswith("{") or '{"yams_hand_in"' in start:
            return [_from_hand_in(decode(raw).lstrip(), file)]
        if not start and len(raw) <= 4096:
            raise YamsError("error.damaged_file", file=file)
    return [Delivery(file, sender, "", rows) for sender, rows in rows_by_sender(raw, file).items()]


def receiver_of(folder: Folder, delivery: Delivery) -> Pupil | None:
    """By id, or by an earlier match. Never by name."""
    pupils = all_pupils(folder)
    by_id = (pupil for pupil in pupils if pupil.id == delivery.sender)
    return next(by_id, None) or next((p for p in pupils if delivery.sender in p.other_ids), None)


def name_warning(delivery: Delivery, pupil: Pupil) -> list[Message]:
    """A pupil's own id is proof enough: they may have been renamed since."""
    if pupil.id == delivery.sender or not names_differ(delivery.name, pupil.name):
        return []
    return [say("match.names_differ", file=delivery.file, signed=delivery.name, name=pupil.name)]


def to_move(folder: Folder, delivery: Delivery, pupil_id: str) -> list[Match]:
    """What `take_in` would take from other pupils. Nothing, if the file goes where it leads."""
    known = receiver_of(folder, delivery)
    return [] if known and known.id == pupil_id else _held_by_others(folder, delivery, pupil_id)


def take_in(
    folder: Folder, delivery: Delivery, pupil_id: str, is_chosen: bool = False
) -> tuple[int, int]:
    """How many answers were added, and how many the folder had already.

    `is_chosen` says that the teacher named the pupil, which undoes any earlier choice.
    """
    get_pupil(folder, pupil_id)
    for match in (_held_by_others if is_chosen else to_move)(folder, delivery, pupil_id):
        move_match(folder, match, pupil_id)
    # What the teacher has given to another pupil must not count a second time.
    elsewhere = _held_by_others(folder, delivery, pupil_id)
    rows = [row for row in delivery.rows if not any(row.id in one.row_ids for one in elsewhere)]
    games = [game for game in delivery.games if not any(game in one.games for one in elsewhere)]
    if pupil_id != delivery.sender:
        sender, row_ids = sender_key(delivery.sender), frozenset(row.id for row in rows)
        note_match(folder, Match(pupil_id, sender, delivery.name, row_ids, games))
        lead_sender_to(folder, sender, pupil_id)
    added = add_missing(folder, pupil_id, [row._replace(pupil=pupil_id) for row in rows])
    add_records(folder, pupil_id, games)
    return added, len(delivery.rows) - added


def _held_by_others(folder: Folder, delivery: Delivery, pupil_id: str) -> list[Match]:
    """The sender's work that others have. With a pupil's own id, or none, only this file's."""
    sender, known = sender_key(delivery.sender), receiver_of(folder, delivery)
    noted = {match.pupil: match for match in matches_of(folder, sender=sender)}
    is_one_device = sender != NOBODY and not find_pupil(folder, sender)
    found = []
    for holder in sorted({*noted, known.id if known else pupil_id} - {pupil_id}):
        if not find_pupil(folder, holder):
            continue
        row_ids = {row.id for row in delivery.rows}
        # Read from their files too, as a match made by an older release was not noted.
        held = frozenset(row.id for row in read_answers(folder, holder).rows if row.id in row_ids)
        games = [record for record in read_records(folder, holder) if record in delivery.games]
        match = Match(holder, sender, delivery.name, held, games)
        if is_one_device and holder in noted:
            match = joined(noted[holder], match)
        if match.row_ids or match.games:
            found.append(match)
    return found


def _from_hand_in(text: str, file: str) -> Delivery:
    try:
        table = json.loads(text)
        json_line(table)  # Refuses text that cannot be stored.
        if table["yams_hand_in"] > HAND_IN_FORMAT:
            raise YamsError("error.newer_file", file=file)
        for record in table["games"]:
            summary_of(record)
        rows = whole_rows(table["answers"].encode(), file)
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
