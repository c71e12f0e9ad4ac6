"""A folder's own time zone. Days decide homework and stars, and a server may be elsewhere."""

from datetime import tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones())


def follow_zone_of(folder: Folder) -> None:
    """The rest of this request or command counts days as that folder does."""
    found: list[tzinfo | None] = []

    def zone() -> tzinfo | None:
        if not found:
            found.append(_zone_of(folder))
        return found[0]

    times.zone.set(zone)


def _zone_of(folder: Folder) -> tzinfo | None:
    try:
        name = read_settings(folder).zone
    except StorageError:
        return None
    return ZoneInfo(name) if name and name in zone_names() else None
