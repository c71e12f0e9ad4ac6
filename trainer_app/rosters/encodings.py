"""A list saved before UTF-8 does not say how: the encoding that gives likely names is taken."""

import re
from contextlib import suppress

from trainer_app.files import decode

# Windows, then Excel's "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_COMMON = "éèëïçäöüß"
_LIKELY = _COMMON + "êîôâàûùÿáíóúñãõœæøå"
_SAMPLE_BYTES = 200_000


def decode_list(raw: bytes) -> str:
    text = decode(raw)
    if text == raw.decode(_OLD_ENCODINGS[0], "replace") and not raw.isascii():
        best = max(_OLD_ENCODINGS, key=lambda one: _likelihood(raw[:_SAMPLE_BYTES], one))
        text = raw.decode(best, "replace")
    with suppress(UnicodeError):  # "LÃ©a": UTF-8 that a spreadsheet opened as Windows-1252.
        text = text.encode("cp1252").decode("utf-8-sig")
    return text


def _likelihood(raw: bytes, encoding: str) -> int:
    text = f"  {raw.decode(encoding, 'replace')}  "
    places = (found.start() for found in re.finditer(r"[^\0-\x7f]", text))
    return sum(_worth(*text[at - 2 : at + 3]) for at in places)


def _worth(earlier: str, before: str, letter: str, after: str, later: str) -> int:
    """How well a character that is not ASCII sits among its neighbours."""
    if letter == "\u00a0" or (letter == "°" and before in "Nn"):
        return 1
    if letter == "’":  # N’Diaye, d’usage
        return 3 if before.isalpha() and after.isalpha() and not earlier.isalpha() else 0
    if not letter.isalpha():
        return -3 if before.isalpha() or after.isalpha() else 0
    is_stray_capital = letter.isupper() and (
        before.islower() or (before.isalpha() and after.islower())
    )
    is_stray_small = (
        letter.islower()
        and letter != "ß"
        and (after.isupper() or (before.isupper() and earlier.isupper()))
    )
    starts_a_name_small = letter.islower() and not before.isalpha() and later.islower()
    if is_stray_capital or is_stray_small:
        return -3
    if letter.lower() not in _LIKELY:
        return 0
    return 1 + (letter.lower() in _COMMON) - starts_a_name_small
