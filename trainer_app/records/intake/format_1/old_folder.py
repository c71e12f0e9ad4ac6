"""The files that are being read, and the store that they fill."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
from fnmatch import filter as matching

from exercises.messages import YamsError, say
from trainer_app.files import decode
from trainer_app.records.games.finished_games import DAMAGE
from trainer_app.records.storage.folder import Scratch
from trainer_app.records.storage.side_files import add_notice, aside_name, stage_file

# Each path in the folder has a function that reads its file.
Files = Mapping[str, Callable[[], bytes]]
_MARKS = {BOM_UTF8: "utf-8-sig", BOM_UTF16_LE: "utf-16", BOM_UTF16_BE: "utf-16"}
_PLAN, _MOVED_OUT, _TO_MOVE_IN = "unpacking/plan.json", "unpacking/old/", "unpacking/new/"


class OldFolder:
    def __init__(self, files: Files) -> None:
        self.files, self.store = before_any_restore(files), Scratch()
        self.pupil_ids: set[str] = set()
        self.not_all_read: set[str] = set()

    def raw(self, name: str) -> bytes:
        return self.files[name]() if name in self.files else b""

    def text(self, name: str) -> str:
        return stored_text(self.raw(name))

    def named(self, *patterns: str) -> list[str]:
        return [name for pattern in patterns for name in sorted(matching(self.files, pattern))]

    def listed(self, pupil_ids: list[str]) -> list[str]:
        return [one for one in pupil_ids if one in self.pupil_ids]

    def set_aside(self, name: str) -> None:
        """Keep a file that holds what the store cannot take, such as remarks, and say so."""
        if name not in self.not_all_read and not name.startswith("written/"):
            self.not_all_read.add(name)
            stage_file(self.store, kept := aside_name(name), self.raw(name))
            add_notice(self.store, say("store.not_all_read", file=name, kept=kept))

    @contextmanager
    def entry_of(self, name: str) -> Iterator[None]:
        """One entry of a file goes in whole, or is left out and the file set aside."""
        try:
            with self.store.writing():
                yield
        except DAMAGE:
            self.set_aside(name)


def stored_text(raw: bytes) -> str:
    """Format 1 added to its files in place, so one that has a BOM may hold half a letter."""
    marked = [encoding for mark, encoding in _MARKS.items() if raw.startswith(mark)]
    return raw.decode(marked[0], "replace") if marked else decode(raw)


def owner_of(name: str, pupil_ids: Container[str]) -> str:
    """Sync tools add to a name: `p1 (conflicted copy).csv`, `p1.sync-conflict-…`, `p1-LAPTOP`."""
    file = name.partition("/")[2]
    starts = [file[: mark.start()] for mark in re.finditer(r"[\W_]", file)]
    return next((start for start in reversed(starts) if start in pupil_ids), "")


def before_any_restore(files: Files) -> Files:
    """A restore that was cut short had moved some of the files out, and others in."""

    def under(place: str) -> list[str]:
        return [name for name in files if f"{name}/".startswith(f"{place}/")]

    if _PLAN not in files:
        return files
    try:
        plan = json.loads(files[_PLAN]())
        arrivals, has_ended = dict(plan["arrives"]), _TO_MOVE_IN + plan["last"] not in files
    except (ValueError, LookupError, TypeError) as error:
        raise YamsError("error.damaged_file", file=_PLAN) from error
    if has_ended:
        return files
    found = dict(files)
    for place, arrives in arrivals.items():
        if arrives and not under(_TO_MOVE_IN + place):
            for name in under(place):
                del found[name]
        found |= {name.removeprefix(_MOVED_OUT): files[name] for name in under(_MOVED_OUT + place)}
    return found
