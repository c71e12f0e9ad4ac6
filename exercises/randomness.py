"""Seeded choices that are the same on every machine and Python version."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")
_RANGE = 1 << 64


class Stream:
    """SplitMix64, started from the SHA-256 of the seed's parts."""

    def __init__(self, *seed: str | int) -> None:
        self._state = int.from_bytes(sha256("/".join(map(str, seed)).encode()).digest()[:8])

    def _next(self) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) % _RANGE
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % _RANGE
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % _RANGE
        return mixed ^ mixed >> 31

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self._next() % (high - low + 1)

    def fraction(self) -> float:
        return (self._next() >> 11) / (1 << 53)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self._next())
