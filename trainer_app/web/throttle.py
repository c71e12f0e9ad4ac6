"""Slowing down guesses at a password or a code."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from math import ceil

from exercises.messages import YamsError

FREE_GUESSES = 3


class TooSoonError(YamsError):
    """No guess is heard yet."""


class Throttle:
    """Each key has its own count, so that guessing at one child's code holds up no other."""

    def __init__(self, longest_wait: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._longest_wait = longest_wait
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong: defaultdict[str, int] = defaultdict(int)
        self._not_before: dict[str, float] = {}

    def seconds_left(self, key: str) -> int:
        return max(0, ceil(self._not_before.get(key, 0) - self._clock()))

    def guess(self, key: str, is_right: Callable[[], bool]) -> bool:
        with self._lock:
            if seconds := self.seconds_left(key):
                raise TooSoonError("error.too_soon", count=seconds)
            # Counted as wrong until it is known, so that guesses sent together gain nothing.
            self._wrong[key] += 1
            if (over := self._wrong[key] - FREE_GUESSES) >= 0:
                wait = min(2.0 ** min(over + 1, 20), self._longest_wait)
                self._not_before[key] = self._clock() + wait
        if not is_right():
            return False
        self.forget(key)
        return True

    def forget(self, key: str) -> None:
        with self._lock:
            self._wrong.pop(key, None)
            self._not_before.pop(key, None)
