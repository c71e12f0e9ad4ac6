"""The files in a ZIP, as mail programs, Windows and macOS make it. Nothing is written to disk."""

import io
import re
import unicodedata
import zipfile
import zlib
from dataclasses import dataclass
from typing import NamedTuple

from exercises.messages import Message, YamsError, say

MOST_FILES = 1000
LARGEST_UNPACKED_MB = 200
_LONGEST_NAME = 80
_SYSTEM_FILE = re.compile(
    r"(^|/)(__MACOSX/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$", re.IGNORECASE
)
# An XLSX or ODS file is a ZIP too, and has one of these.
_WORKBOOK_MARKS = {"[Content_Types].xml", "mimetype"}
_IS_LOCKED, _IS_UTF_8 = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class Member(NamedTuple):
    """`content` is the file, or why it cannot be read."""

    path: str
    content: bytes | Message
    date_time: tuple[int, int, int, int, int, int]


@dataclass
class Allowance:
    """What a ZIP and the ZIPs inside it may still unpack to."""

    files: int = MOST_FILES
    size: int = LARGEST_UNPACKED_MB * 10**6


def members_of(raw: bytes, file: str, allowance: Allowance) -> list[Member] | None:
    """None if this is no ZIP of files. Past the allowance, it is refused before any is read."""
    if not raw.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
    except _DAMAGE as error:
        raise YamsError("error.damaged_file", file=file) from error
    if _WORKBOOK_MARKS.intersection(archive.namelist()):
        return None
    named = ((_path_of(one), one) for one in archive.infolist())
    files = [
        (path, one) for path, one in named if path[-1:] != "/" and not _SYSTEM_FILE.search(path)
    ]
    size = sum(one.file_size for _, one in files)
    if len(files) > allowance.files or size > allowance.size:
        raise YamsError("dropped.too_much", file=file, files=MOST_FILES, size=LARGEST_UNPACKED_MB)
    allowance.files -= len(files)
    allowance.size -= size
    return [
        Member(path, _read(archive, one, name_within(file, path)), one.date_time)
        for path, one in files
    ]


def name_within(file: str, path: str) -> str:
    """It is shown in a terminal, where a control character would act."""
    shown = "".join(filter(str.isprintable, path))
    return f"{file}/{shown if len(shown) <= _LONGEST_NAME else '…' + shown[-_LONGEST_NAME:]}"


def _path_of(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Windows its DOS code page."""
    path = member.filename
    if not member.flag_bits & _IS_UTF_8:
        try:
            path = path.encode("cp437").decode()
        except UnicodeDecodeError:
            path = path.encode("cp437").decode("cp850")
        except UnicodeEncodeError:  # The name came from a field that is in Unicode.
            pass
    return unicodedata.normalize("NFC", path).replace("\\", "/")


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, file: str) -> bytes | Message:
    """Only with these two methods does reading stop at the size that the ZIP states."""
    is_usual = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if member.flag_bits & _IS_LOCKED or not is_usual:
        return say("dropped.locked", file=file)
    try:
        with archive.open(member) as packed:
            return packed.read(member.file_size + 1)
    except _DAMAGE:
        return say("error.damaged_file", file=file)
