"""What a teacher drops may be a ZIP or a family's copy. Here it becomes plain files of answers."""

import io
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from exercises.messages import Message, YamsError, say
from trainer_app.long_jobs import steps
from trainer_app.records.answers.history import count_answers
from trainer_app.records.intake.hand_in import may_hold_answers
from trainer_app.records.intake.hand_in_file import LARGEST_FILE, hand_in_file
from trainer_app.records.intake.waiting_files import receive_file
from trainer_app.records.intake.zip_files import Allowance, Member, members_of, name_within
from trainer_app.records.links.kept import kept_links
from trainer_app.records.school.pupils import Pupil, all_pupils, is_erased, pupil_known_as
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import FORMAT_FILE, Folder
from trainer_app.records.upkeep.backup import read_backup

# A mail program's ZIP may hold a family's ZIP, which holds their copy.
DEEPEST_ZIP = 3
LARGEST_FAMILY = 10


class Part(NamedTuple):
    """A file of answers. `has_siblings` says that it comes from a copy with other children."""

    file: str
    raw: bytes
    has_siblings: bool = False


@dataclass
class Dropped:
    """Each file that was dropped is in one of these lists."""

    parts: list[Part] = field(default_factory=list)
    # What is none of the school's business: a photo, or a sister from another class.
    left_out: list[Message] = field(default_factory=list)
    refusals: list[Message] = field(default_factory=list)


def unpack(folder: Folder, raw: bytes, file: str) -> Dropped:
    """Nothing is stored. One bad file in a ZIP does not hold the others back."""
    if len(raw) > LARGEST_FILE:
        raise YamsError("error.too_large", file=file, limit="50 MB")
    unpacking = _Unpacking(folder)
    unpacking.add(raw, file, 0)
    found = unpacking.found
    if not found.parts and not found.refusals:
        found.refusals.append(say("dropped.no_work", file=file))
    return found


def receive_dropped(folder: Folder, raw: bytes, file: str) -> list[Message]:
    """Its work then waits in the store. Returns what was refused or left out, and why."""
    found = unpack(folder, raw, file)
    for part in steps("job.opening", found.parts):
        found.refusals += receive_file(folder, part.raw, part.file)
    return found.refusals + found.left_out


@dataclass
class _Unpacking:
    folder: Folder
    found: Dropped = field(default_factory=Dropped)
    allowance: Allowance = field(default_factory=Allowance)

    def add(self, raw: bytes, file: str, depth: int) -> None:
        try:
            members = members_of(raw, file, self.allowance)
        except YamsError as error:
            self.found.refusals.append(error.message)
            return
        if members is None and depth and not may_hold_answers(raw):
            self.found.left_out.append(say("dropped.other_file", file=file))
        elif members is None:
            self.found.parts.append(Part(file, raw))
        elif depth == DEEPEST_ZIP:
            self.found.refusals.append(say("dropped.too_deep", file=file, limit=DEEPEST_ZIP))
        elif depth and not members:
            self.found.left_out.append(say("dropped.no_work", file=file))
        else:
            self._add_members(members, file, depth)

    def _add_members(self, members: list[Member], file: str, depth: int) -> None:
        """Safari unpacks a copy as it saves it, so a folder in the ZIP may be one."""
        marks = (one.path for one in members if one.path.rpartition("/")[2] == FORMAT_FILE)
        places = sorted((path.removesuffix(FORMAT_FILE) for path in marks), reverse=True)
        copies = defaultdict(list)
        for member in members:
            place = next(filter(member.path.startswith, places), None)
            if place is not None and not _stands_alone(member.content):
                copies[place].append(member)
            elif isinstance(member.content, Message):
                self.found.refusals.append(member.content)
            else:
                self.add(member.content, name_within(file, member.path), depth + 1)
        for place, own in copies.items():
            try:
                self._add_copy(_zipped(own), name_within(file, place[:-1]) if place else file)
            except YamsError as error:
                self.found.refusals.append(error.message)

    def _add_copy(self, raw: bytes, file: str) -> None:
        """Each child that the school knows gets the file that they would have handed in.

        If it knows none, those who have played are offered, for the teacher to say who is who.
        """
        records, made, _ = read_backup(raw, file)
        children = all_pupils(records)
        if _is_a_schools(records, children):
            raise YamsError("error.is_a_backup", file=file)
        known = {child.id: one for child in children if (one := self._id_at_school(child))}
        for child in children:
            if child.id in known or (not known and count_answers(records, child.id)):
                sent = hand_in_file(records, child, made, known.get(child.id))
                self.found.parts.append(Part(file, sent, len(children) > 1))
            else:
                self.found.left_out.append(say("dropped.other_child", file=file, name=child.name))

    def _id_at_school(self, child: Pupil) -> str | None:
        """An erased pupil's id counts, so that their work is refused as any file of theirs is."""
        ids, folder = (child.id, *child.other_ids), self.folder
        return next(
            (one for one in ids if pupil_known_as(folder, one) or is_erased(folder, one)), None
        )


def _is_a_schools(records: Folder, pupils: list[Pupil]) -> bool:
    """Only a family has opened links, and only a school has classes."""
    has_classes = len(pupils) > LARGEST_FAMILY or any(pupil.class_name for pupil in pupils)
    return read_settings(records).simulated or (has_classes and not kept_links(records))


def _stands_alone(content: bytes | Message) -> bool:
    return isinstance(content, bytes) and content.startswith((b"PK", b'{"yams_hand_in"'))


def _zipped(members: list[Member]) -> bytes:
    """The members keep their dates, which say when the copy was made."""
    with zipfile.ZipFile(raw := io.BytesIO(), "w") as archive:
        for path, content, date_time in {one.path: one for one in members}.values():
            if isinstance(content, Message):
                raise YamsError(content.key, **content.values)
            archive.writestr(zipfile.ZipInfo(path, date_time), content)
    return raw.getvalue()
