"""The date of the last file from each pupil's home. Work after that date is not known."""

from collections.abc import Iterable
from datetime import date, datetime

from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder


def note_received(folder: Folder, pupil_id: str, made: datetime) -> None:
    """Record a file's date. A date in the future, from a wrong clock, counts as today."""
    day = min(times.local(made), times.now()).date()
    folder.run(
        "INSERT INTO receipts VALUES (?, ?) ON CONFLICT DO UPDATE SET day = max(day, excluded.day)",
        *(pupil_id, str(day)),
    )


def received_until(folder: Folder, pupil_id: str) -> date | None:
    day = folder.value("SELECT day FROM receipts WHERE pupil = ?", pupil_id)
    return date.fromisoformat(day) if day else None


def comes_by_file(folder: Folder) -> bool:
    """Whether this is a laptop whose families play on a site. A space's children play on it."""
    if folder.space:
        return False
    return bool(read_settings(folder).site or folder.value("SELECT 1 FROM receipts"))


def not_covered(folder: Folder, pupil_ids: Iterable[str], day: date) -> dict[str, date]:
    """Return the pupils who have sent no file since `day` ended, with their last file's date.

    That date is `date.min` if they have sent none. Where no work comes by file, nobody is listed.
    """
    by_file = pupil_ids if comes_by_file(folder) else ()
    received = {pupil: received_until(folder, pupil) or date.min for pupil in by_file}
    return {pupil: last for pupil, last in received.items() if last <= day}
