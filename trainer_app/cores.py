"""On Linux, a large server keeps one core for children's moves, and the others for slow work.

Its threads hand the interpreter to each other at every query, which is far cheaper on one core.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_spare: set[int] = set()


def keep_to_one_core() -> None:
    """Call it before any thread starts."""
    if sys.platform == "linux" and len(cores := sorted(os.sched_getaffinity(0))) > 1:
        own = cores[os.getpid() % len(cores)]  # Two servers on one machine then seldom share it.
        os.sched_setaffinity(0, {own})
        _spare.update(set(cores) - {own})


def has_own_core() -> bool:
    return bool(_spare)


@contextmanager
def on_spare_cores() -> Iterator[None]:
    """This thread leaves the server's core. A process that it starts stays away from it."""
    if sys.platform != "linux" or not _spare:
        yield
        return
    own = os.sched_getaffinity(0)
    os.sched_setaffinity(0, _spare)
    try:
        yield
    finally:
        os.sched_setaffinity(0, own)
