"""Ids that start with a letter, and that a spreadsheet and a file system leave alone."""

import re
import secrets
import threading
import time
from contextvars import ContextVar
from hashlib import sha256

_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
_TIME_DIGITS = 9
_TIMED = re.compile(f"[a-z]([{_DIGITS}]{{{_TIME_DIGITS}}})[{_DIGITS}]{{10}}")
_lock = threading.Lock()
_last_ms = 0
# A device that syncs adds this to its own clock, to have the school's.
correction_ms: ContextVar[int] = ContextVar("correction_ms", default=0)


def clock_ms() -> int:
    return time.time_ns() // 1_000_000 + correction_ms.get()


def random_id(letter: str, length: int = 7) -> str:
    return letter + _spelled(secrets.randbits(5 * length), length)


def timed_id(letter: str, ms: int | None = None) -> str:
    """Unique across machines, and sorted by time: that of the clock, unless `ms` gives one."""
    global _last_ms
    if ms is None:
        with _lock:
            ms = _last_ms = max(_last_ms + 1, clock_ms())
    return random_id(letter + _spelled(ms, _TIME_DIGITS), 10)


def seconds_of(an_id: str) -> float | None:
    """When a timed id was made, in seconds since 1970."""
    match = _TIMED.fullmatch(an_id)
    if not match:
        return None
    ms = 0
    for digit in match[1]:
        ms = ms * 32 + _DIGITS.index(digit)
    return ms / 1000


def digest(secret: str) -> str:
    """What is stored in place of a cookie, an ended card or an erased id."""
    return sha256(secret.encode("utf-8", "replace")).hexdigest()[:32]


def _spelled(number: int, length: int) -> str:
    return "".join(_DIGITS[number >> 5 * place & 31] for place in reversed(range(length)))
