"""The file that a family sends to school. Its format stays 1, so that any release can read it."""

import json
import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from exercises.messages import YamsError
from trainer_app.files import decode
from trainer_app.records.answers.log import log_lines
from trainer_app.records.answers.rows import HEADER, Row
from trainer_app.records.games.finished_games import DAMAGE, json_text
from trainer_app.records.games.work import Entries, entries_of, read_entry
from trainer_app.records.intake.row_blocks import BLOCK_BYTES, PackedRows, rows_in_blocks
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.spreadsheets.csv_files import encode_rows

HAND_IN_FORMAT = 1
LARGEST_FILE = 50 * 1024 * 1024
_FIELDS = {"yams_hand_in", "pupil", "name", "answers", "games"}
_LONGEST_VALUE = 100_000
_MOST_GAMES = 100_000
_SIGN = re.compile(rb"\s*([][{}:,\"]?)")
_LINES = re.compile(rb'(?:(?:[^"\\]++|\\[^n])*+(?:\\n|(?="))){1,1000}+')
_END = re.compile(rb"\s*+\Z")
_DECODER = json.JSONDecoder()


@dataclass(frozen=True)
class Delivery:
    """One pupil's part of a file. `sender` is their id in the records that it comes from."""

    file: str
    sender: str
    name: str
    rows: Collection[Row]
    games: Entries = field(default_factory=dict)
    # The field that a sync adds to the file, as it was read.
    sync: Any = None
    # When the family made the file. An export or an older release's file does not say.
    made: datetime | None = None

    def as_file(self) -> bytes:
        lines = encode_rows(row.cells for row in self.rows)
        added = {"sync": self.sync} if self.sync else {}
        return _file(self.sender, self.name, lines, self.games, self.made, **added)

    def packed(self) -> bytes:
        return zlib.compress(replace(self, sync=None).as_file(), 1)


def hand_in_file(
    folder: Folder, pupil: Pupil, made: datetime | None = None, sender: str | None = None
) -> bytes:
    """By default it is made now, and sent under the pupil's own id."""
    with folder.reading():
        lines, games = log_lines(folder, pupil.id), entries_of(folder, pupil.id)
    return _file(sender or pupil.id, pupil.name, lines, games, made or times.now())


def _file(
    sender: str, name: str, lines: bytes, games: Entries, made: datetime | None, **added: object
) -> bytes:
    added |= {"made": made.isoformat()} if made else {}
    table = {"yams_hand_in": HAND_IN_FORMAT, "pupil": sender, "name": name, **added}
    head = json_text(table | {"answers": (HEADER + lines).decode("utf-8-sig")})
    return f'{head[:-1]},"games":[{",".join(games.values())}]}}\n'.encode()


def unpacked_delivery(packed: bytes, file: str) -> Delivery:
    try:
        return read_hand_in(zlib.decompressobj().decompress(packed, 10 * LARGEST_FILE), file)
    except zlib.error as error:
        raise YamsError("error.damaged_file", file=file) from error


def read_hand_in(raw: bytes, file: str) -> Delivery:
    """A damaged file is refused whole. It is read a piece at a time, so at little cost."""
    reader, rows, games = _Reader(raw), PackedRows(), dict[str, bytes]()
    table: dict[str, Any] = {}
    try:
        for _ in reader.items(b"{", b"}"):
            name, value = json.loads(reader.piece()), None
            reader.expect(b":")
            if name == "answers":
                for block in rows_in_blocks(reader.text_blocks(), file):
                    rows.extend(block)
            elif name == "games":
                games = dict(_games(reader))
            else:
                value = json.loads(reader.piece())
            if name in _FIELDS or name in ("sync", "made"):
                table[name] = value
            if table.get("yams_hand_in", 0) > HAND_IN_FORMAT:
                raise YamsError("error.newer_file", file=file)
        if _FIELDS - table.keys() or not _END.match(raw, reader.at):
            raise ValueError(file)
        sender = str(table["pupil"]).encode().decode()
    except YamsError:
        raise
    except DAMAGE as error:
        raise YamsError("error.damaged_file", file=file) from error
    # The name is shown in a terminal, where a control character would act.
    signed = "".join(filter(str.isprintable, " ".join(str(table["name"] or "").split())))
    entries = {key: games[key].decode() for key in games}
    return Delivery(file, sender, signed[:60], rows, entries, table.get("sync"), _made(table))


def _made(table: dict[str, Any]) -> datetime | None:
    """A device's clock may be ahead, and no file tells of days to come."""
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        return min(times.local(datetime.fromisoformat(table["made"])), times.now())
    return None


def _games(reader: "_Reader") -> Iterator[tuple[str, bytes]]:
    """They stay bytes for now, as one wide letter makes a text four times as large."""
    size = 0
    for _ in reader.items(b"[", b"]"):
        key, text = read_entry(reader.piece())
        size += len(raw := text.encode())
        if size > 2 * LARGEST_FILE:  # A number such as 1e15 grows when it is written again.
            raise ValueError(key)
        yield key, raw


@dataclass
class _Reader:
    """`json.loads` would take over a gigabyte for 50 MB of brackets."""

    raw: bytes
    at: int = 0

    def takes(self, sign: bytes) -> bool:
        found = _SIGN.match(self.raw, self.at)
        assert found
        self.at = found.end() if found[1] == sign else found.start(1)
        return found[1] == sign

    def expect(self, sign: bytes) -> None:
        if not self.takes(sign):
            raise ValueError(self.at)

    def items(self, opening: bytes, closing: bytes) -> Iterator[None]:
        self.expect(opening)
        for count in range(_MOST_GAMES):
            if self.takes(closing):
                return
            if count:
                self.expect(b",")
            yield
        raise ValueError(self.at)

    def piece(self) -> str:
        """The next value's JSON. Read as Latin-1, a text has as many letters as bytes."""
        self.takes(b"?")
        start = self.at
        ahead = self.raw[start : start + _LONGEST_VALUE].decode("latin-1")
        self.at += _DECODER.raw_decode(ahead)[1]
        return decode(self.raw[start : self.at])

    def text_blocks(self) -> Iterator[str]:
        """The next string, in blocks of whole lines."""
        self.expect(b'"')
        while self.raw[self.at : self.at + 1] != b'"':
            found = _LINES.match(self.raw, self.at, self.at + BLOCK_BYTES)
            if not found:
                raise ValueError(self.at)
            self.at = found.end()
            yield json.loads(f'"{decode(found[0])}"')
        self.at += 1
