"""Work that travels from a family's device to the teacher's. Each answer counts once."""

import codecs

from exercises.messages import Message, YamsError, say
from trainer_app.files import decode
from trainer_app.records.answers.parsing import REQUIRED
from trainer_app.records.games.work import add_work, held_ids
from trainer_app.records.homework.receipts import note_received
from trainer_app.records.intake.exported_answers import rows_by_sender
from trainer_app.records.intake.hand_in_file import LARGEST_FILE, Delivery, read_hand_in
from trainer_app.records.intake.matches import (
    NOBODY,
    Match,
    latest_answer,
    match_of,
    matches_of,
    move_match,
    names_differ,
    note_match,
    sender_key,
)
from trainer_app.records.school.pupils import Pupil, find_pupil, get_pupil, pupil_known_as
from trainer_app.records.storage.folder import Folder
from trainer_app.spreadsheets.workbooks import is_workbook


def read_deliveries(raw: bytes, file: str) -> list[Delivery]:
    """From a hand-in file, an answers file or an export. A damaged one is refused whole."""
    if len(raw) > LARGEST_FILE:
        raise YamsError("error.too_large", file=file, limit="50 MB")
    start = decode(raw[:4096]).lstrip()
    is_hand_in = start.startswith("{") or '{"yams_hand_in"' in start
    if b"\0" in raw[:20] and ("correct" in start.lower() or is_hand_in):
        raw = decode(raw).encode()  # This is UTF-16, which cannot be cut at any byte.
    if is_hand_in:
        return [read_hand_in(raw.removeprefix(codecs.BOM_UTF8), file)]
    if not start and len(raw) <= 4096:
        raise YamsError("error.damaged_file", file=file)
    return [Delivery(file, sender, "", rows) for sender, rows in rows_by_sender(raw, file).items()]


def may_hold_answers(raw: bytes) -> bool:
    """Tells Yams's files, even damaged ones, from the photos and letters that come with them."""
    start = decode(raw[:4096]).lower()
    is_table = all(column in start for column in REQUIRED)
    return is_table or "yams_hand_in" in start or b'"yams_hand_in"' in raw or is_workbook(raw)


def receiver_of(folder: Folder, delivery: Delivery) -> Pupil | None:
    """By id, or by an earlier match. Never by name."""
    return pupil_known_as(folder, delivery.sender)


def name_warning(delivery: Delivery, pupil: Pupil) -> list[Message]:
    """A pupil's own id is proof enough: they may have been renamed since."""
    if pupil.id == delivery.sender or not names_differ(delivery.name, pupil.name):
        return []
    return [say("match.names_differ", file=delivery.file, signed=delivery.name, name=pupil.name)]


def to_move(
    folder: Folder, delivery: Delivery, pupil_id: str, is_chosen: bool = False
) -> list[Match]:
    """The sender's work that `take_in` would take from other pupils.

    A device's work moves whole. Under a pupil's own id, or none, only this file's work moves.
    """
    sender, known = sender_key(delivery.sender), receiver_of(folder, delivery)
    if known and known.id == pupil_id and not is_chosen:
        return []
    holders = {match.pupil for match in matches_of(folder, sender=sender)}
    is_one_device, found = sender != NOBODY and not find_pupil(folder, sender), []
    for holder in sorted((holders | {known.id if known else pupil_id}) - {pupil_id}):
        sent = held_ids(folder, holder, sender=sender)
        among = held_ids(folder, holder) if known and holder == known.id else sent
        ids = among & {*(row.id for row in delivery.rows), *delivery.games}
        found.append(
            match_of(folder, holder, sender, delivery.name, ids | sent if is_one_device else ids)
        )
    return [match for match in found if match.ids]


def take_in(
    folder: Folder, delivery: Delivery, pupil_id: str, is_chosen: bool = False
) -> tuple[int, int]:
    """How many answers were added, and how many were here already or were removed on purpose.

    `is_chosen` says that the teacher named the pupil, which undoes any earlier choice.
    """
    rows, sender = list(delivery.rows), sender_key(delivery.sender)
    with folder.writing():
        get_pupil(folder, pupil_id)
        for match in to_move(folder, delivery, pupil_id, is_chosen):
            move_match(folder, match, pupil_id)
        # A child's file cannot add what it gives as a classmate's.
        named = {row.pupil for row in rows} - {delivery.sender}
        others = {one for one in named if (p := pupil_known_as(folder, one)) and p.id != pupil_id}
        own = (row for row in rows if row.pupil not in others)
        source = "" if sender == pupil_id else sender
        added = add_work(folder, pupil_id, own, delivery.games, source)
        note_match(folder, pupil_id, sender, delivery.name)
        if made := delivery.made or latest_answer(rows):
            note_received(folder, pupil_id, made)
    return added, len(rows) - added
