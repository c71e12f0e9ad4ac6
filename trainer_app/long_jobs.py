"""Work that takes a while: it says how far it is to whoever watches."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")
QUIET_SECONDS = 1.0


class Step(NamedTuple):
    """`doing` is the key of a message that takes `percent`."""

    doing: str
    percent: int


_watcher: ContextVar[Callable[[Step], None]] = ContextVar("watcher")


@contextmanager
def watching(show: Callable[[Step], None]) -> Iterator[None]:
    """Show the steps of this thread's work, once it has lasted long enough to wonder."""
    start = time.monotonic()

    def watcher(step: Step) -> None:
        if time.monotonic() - start >= QUIET_SECONDS:
            show(step)

    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(doing: str, share: float) -> None:
    if watcher := _watcher.get(None):
        watcher(Step(doing, int(100 * share)))


def steps(doing: str, items: Sequence[T]) -> Iterator[T]:
    for done, item in enumerate(items):
        if done:  # So a job of one step, inside another, says nothing.
            report(doing, done / len(items))
        yield item
