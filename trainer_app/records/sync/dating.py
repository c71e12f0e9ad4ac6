"""When work was really done, if the clock that dated it may have jumped meanwhile."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from trainer_app.records.sync.message import CLOCK_TOLERANCE_MS

# Answers that are closer together than this were dated by one clock.
_ONE_SITTING_MS = 3_600_000


def true_times(stamps: Sequence[int], since: int, now: int, error: int) -> list[int]:
    """`stamps` are in the order in which they were made, all between `since` and `now`.

    The clock was right at `since`, and is behind by `error` now. A stamp that can be true is kept.
    Otherwise it is moved by `error` or, if that cannot be true either, to as late as it can be.
    """
    shifts: list[int | None] = []
    floors: list[int] = []
    floor, waiting = since, list(_runs(stamps))[::-1]
    # The clock that is wrong now has also dated the sitting that has only just ended.
    is_recent = bool(error and stamps) and _fits(now - _ONE_SITTING_MS, now, stamps[-1] + error)
    while waiting:
        run = waiting.pop()
        gap, place = max(((b - a, n) for n, (a, b) in enumerate(pairwise(run), 1)), default=(0, 0))
        may_hold_the_jump = error < 0 and gap >= -error - CLOCK_TOLERANCE_MS
        tried = [0] if may_hold_the_jump and gap > _ONE_SITTING_MS else [0, error]
        if is_recent and not waiting and _fits(floor, now, *run):
            tried = [] if gap > _ONE_SITTING_MS else [error, 0]
        shift = next((one for one in tried if _fits(floor, now, run[0] + one, run[-1] + one)), None)
        if shift is None and gap > _ONE_SITTING_MS:
            waiting += [run[place:], run[:place]]
            continue
        shifts += [shift] * len(run)
        floors += [floor] * len(run)
        floor = floor if shift is None else run[-1] + shift
    found: list[int] = []
    guess = None
    for stamp, shift, floor in reversed(list(zip(stamps, shifts, floors, strict=True))):
        ceiling = found[-1] if found else now
        if shift is None:
            guess = ceiling - stamp if guess is None else min(guess, ceiling - stamp)
            found.append(min(max(stamp + guess, floor), ceiling))
        else:
            guess = None
            found.append(stamp + shift)
    return found[::-1]


def _fits(floor: int, ceiling: int, *stamps: int) -> bool:
    return floor - CLOCK_TOLERANCE_MS <= min(stamps) and max(stamps) <= ceiling + CLOCK_TOLERANCE_MS


def _runs(stamps: Sequence[int]) -> Iterator[list[int]]:
    """A run ends where the clock went back."""
    run: list[int] = []
    for stamp in stamps:
        if run and stamp < run[-1] - CLOCK_TOLERANCE_MS:
            yield run
            run = []
        run.append(stamp)
    if run:
        yield run
