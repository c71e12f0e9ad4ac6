"""Families' files that were read, and wait in the store until the teacher adds them."""

from collections.abc import Iterable
from hashlib import sha256

from exercises.messages import Message, YamsError, say
from trainer_app.records.intake.hand_in import read_deliveries, take_in
from trainer_app.records.intake.hand_in_file import Delivery, unpacked_delivery
from trainer_app.records.school.pupils import is_erased
from trainer_app.records.storage.folder import Folder


def receive_file(folder: Folder, raw: bytes, file: str) -> list[Message]:
    """Returns why it, or a part of it, is refused. The same work twice waits once."""
    try:
        deliveries = read_deliveries(raw, file)
        packed = [(one, one.packed()) for one in deliveries]
        with folder.writing():
            rows = [
                (sha256(work).hexdigest(), file, one.sender, work)
                for one, work in packed
                if not is_erased(folder, one.sender)
            ]
            folder.add("waiting_files", rows)
    except YamsError as error:
        return [error.message]
    return [say("error.erased_sender", file=file)] if len(rows) < len(deliveries) else []


def count_waiting(folder: Folder) -> int:
    return int(folder.value("SELECT count(*) FROM waiting_files"))


def waiting_files(folder: Folder) -> dict[str, Delivery]:
    """By id, in the order in which they came."""

    def read() -> dict[str, Delivery]:
        query = "SELECT work, file FROM waiting_files WHERE id = ?"
        return {
            one: known.get(one) or unpacked_delivery(*folder.rows(query, one)[0]) for one in ids
        }

    with folder.reading():
        known = folder.recalled("waiting")[1] or {}
        ids = folder.column("SELECT id FROM waiting_files ORDER BY rowid")
        return folder.remembered("waiting", ids, read)


def add_waiting(folder: Folder, waiting_id: str, pupil_id: str) -> tuple[int, int]:
    """As `take_in`. A file that another tab has just added or dropped counts for nothing."""
    delivery = waiting_files(folder).get(waiting_id)
    with folder.writing():
        is_waiting = drop_waiting(folder, [waiting_id])
        return take_in(folder, delivery, pupil_id) if delivery and is_waiting else (0, 0)


def drop_waiting(folder: Folder, waiting_ids: Iterable[str]) -> int:
    return folder.run_each("DELETE FROM waiting_files WHERE id = ?", zip(waiting_ids))
