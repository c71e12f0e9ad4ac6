"""A request and its reply are both hand-in files, with one added field, `sync`."""

import json
from collections.abc import Collection
from enum import StrEnum

from trainer_app.records.answers.rows import select_rows
from trainer_app.records.games.work import AMONG, entries_among
from trainer_app.records.intake.hand_in_file import Delivery
from trainer_app.records.storage.folder import Folder

VERSION = 1
LARGEST_REQUEST = 1_000_000
# Two clocks that differ by less than this agree. No request takes so long to arrive.
CLOCK_TOLERANCE_MS = 120_000


class Refusal(StrEnum):
    """Why the school took nothing. The reply is then `{"yams_sync_refusal": …}`."""

    CARD = "card"
    STORE = "store"
    UNREADABLE = "unreadable"

    def as_reply(self) -> bytes:
        return json.dumps({"yams_sync_refusal": self.value}).encode()


def work_among(folder: Folder, pupil_id: str, ids: Collection[str]) -> Delivery:
    rows = select_rows(folder, pupil_id, f"id {AMONG}", json.dumps(list(ids)))
    return Delivery("", pupil_id, "", rows, entries_among(folder, pupil_id, ids))


def ids_in(work: Delivery) -> set[str]:
    return {*(row.id for row in work.rows), *work.games}
