"""Families' files that were read, and wait in the store until the teacher adds them."""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from exercises.messages import Message, YamsError, say
from trainer_app.long_jobs import steps
from trainer_app.records.intake.hand_in import (
    name_warning,
    read_deliveries,
    receiver_of,
    take_in,
)
from trainer_app.records.intake.hand_in_file import Delivery, unpacked_delivery
from trainer_app.records.school.pupils import is_erased
from trainer_app.records.storage.folder import Folder


class Taken(NamedTuple):
    """What one file brought to the pupil named `name`, in answers."""

    file: str
    name: str
    added: int
    already_there: int

    @property
    def line(self) -> Message:
        return say("dropped.taken", file=self.file, name=self.name, count=self.added)


def receive_file(folder: Folder, raw: bytes, file: str) -> list[Message]:
    """Returns why it, or a part of it, is refused. The same work twice waits once."""
    try:
        deliveries = read_deliveries(raw, file)
        packed = [(one, one.packed()) for one in deliveries]
        with folder.writing():
            kept = [(one, work) for one, work in packed if not is_erased(folder, one.sender)]
            for delivery, work in kept:
                _keep_waiting(folder, delivery, work)
    except YamsError as error:
        return [error.message]
    return [say("error.erased_sender", file=file)] if len(kept) < len(deliveries) else []


def _keep_waiting(folder: Folder, delivery: Delivery, work: bytes) -> None:
    """Of two files with the same work, the one that was made later waits."""
    made = delivery.made
    same_work = sha256(replace(delivery, made=None).packed() if made else work).hexdigest()
    waiting_id = f"{same_work}{int(made.timestamp()) if made else 0:012}"
    folder.add("waiting_files", [(waiting_id, delivery.file, delivery.sender, work)])
    ids = folder.column("SELECT id FROM waiting_files WHERE id GLOB ? ORDER BY id", f"{same_work}*")
    drop_waiting(folder, ids[:-1])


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


def add_known(folder: Folder) -> list[Taken]:
    """Add each waiting file whose pupil is beyond doubt. The others wait for the teacher's word."""
    taken = []
    for waiting_id, delivery in steps("job.adding", list(waiting_files(folder).items())):
        with folder.writing():
            pupil = receiver_of(folder, delivery)
            if pupil and not name_warning(delivery, pupil) and drop_waiting(folder, [waiting_id]):
                taken.append(Taken(delivery.file, pupil.name, *take_in(folder, delivery, pupil.id)))
    return taken


def drop_waiting(folder: Folder, waiting_ids: Iterable[str]) -> int:
    return folder.run_each("DELETE FROM waiting_files WHERE id = ?", zip(waiting_ids))
