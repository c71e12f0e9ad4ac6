"""Families' files that were read and not yet added. They outlive a page, but are never stored."""

from collections.abc import Container
from dataclasses import dataclass, field

from exercises.messages import Message
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.delivery import Delivery


@dataclass
class WaitingFiles:
    # Those with no pupil yet, and why others were refused.
    deliveries: list[Delivery] = field(default_factory=list)
    refused: list[Message] = field(default_factory=list)
    # Those in the upload box, which a reload empties.
    uploaded: list[Delivery] = field(default_factory=list)


def waiting_files(folder: Folder) -> WaitingFiles:
    found: WaitingFiles = folder.memory.setdefault(("waiting", folder.root), WaitingFiles())
    return found


def drop_waiting_files(folder: Folder, senders: Container[str]) -> None:
    left = waiting_files(folder)
    left.deliveries = [one for one in left.deliveries if one.sender not in senders]
    left.uploaded = [one for one in left.uploaded if one.sender not in senders]
