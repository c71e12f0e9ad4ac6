"""Slowing down guesses at a password or a code."""

import threading
import time
from collections.abc import Callable
from math import ceil

from exercises.messages import YamsError

FREE_GUESSES = 3
FORGOTTEN_AFTER_SECONDS = 24 * 3600


class TooSoonError(YamsError):
    """No guess is heard yet."""


class Throttle:
    """Each key has its own count, so that guessing at one child's code holds up no other."""

    def __init__(self, longest_wait: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._longest_wait = longest_wait
        self._clock = clock
        self._lock = threading.Lock()
        # The wrong guesses, and the time of the next one that is heard. The last used is last.
        self._counts: dict[str, tuple[int, float]] = {}

    def seconds_left(self, key: str) -> int:
        return max(0, ceil(self._counts.get(key, (0, 0))[1] - self._clock()))

    def guess(self, key: str, is_right: Callable[[], bool]) -> bool:
        with self._lock:
            if seconds := self.seconds_left(key):
                raise TooSoonError("error.too_soon", count=seconds)
            # Anyone can try any name, so the counts must not grow for ever.
            since = self._clock() - FORGOTTEN_AFTER_SECONDS
            while self._counts and self._counts[oldest := next(iter(self._counts))][1] < since:
                del self._counts[oldest]
            # Counted as wrong until it is known, so that guesses sent together gain nothing.
            wrong = self._counts.pop(key, (0, 0))[0] + 1
            over = wrong - FREE_GUESSES
            wait = min(2.0 ** min(over + 1, 20), self._longest_wait) if over >= 0 else 0
            self._counts[key] = wrong, self._clock() + wait
        if not is_right():
            return False
        self.forget(key)
        return True

    def forget(self, key: str) -> None:
        with self._lock:
            self._counts.pop(key, None)
