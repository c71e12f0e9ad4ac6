"""Work that takes a while. It says how far it is, and a server has it done in another process."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

T = TypeVar("T")
P = ParamSpec("P")
QUIET_SECONDS = 1.0


class Step(NamedTuple):
    """`doing` is the key of a message that takes `percent`."""

    doing: str
    percent: int


_watcher: ContextVar[Callable[[Step], None]] = ContextVar("watcher")
# A server sets this for each request, to what runs a job in a worker and waits for its result.
runner: ContextVar[Callable[[Callable[[], Any]], Any] | None] = ContextVar("runner", default=None)


def long_job(function: Callable[P, T]) -> Callable[P, T]:
    """In a server, each call waits for its space's turn at a worker, or is refused.

    The arguments and the result are pickled. It must not be called inside a transaction.
    """

    @wraps(function)
    def call(*arguments: P.args, **named: P.kwargs) -> T:
        if run := runner.get():
            return cast(T, run(partial(call, *arguments, **named)))
        return function(*arguments, **named)

    return call


@contextmanager
def watching(show: Callable[[Step], None], at_once: bool = False) -> Iterator[None]:
    """Show the steps of this thread's work, once it has lasted long enough to wonder."""
    start = time.monotonic()

    def watcher(step: Step) -> None:
        if at_once or time.monotonic() - start >= QUIET_SECONDS:
            show(step)

    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(doing: str, share: float) -> None:
    report_step(Step(doing, int(100 * share)))


def report_step(step: Step) -> None:
    if watcher := _watcher.get(None):
        watcher(step)


def steps(doing: str, items: Sequence[T]) -> Iterator[T]:
    for done, item in enumerate(items):
        if done:  # So a job of one step, inside another, says nothing.
            report(doing, done / len(items))
        yield item
