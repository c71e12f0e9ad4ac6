"""Where a child is on the path, from the stages that they have finished."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

MOST_CROWNS = 3


def crowns(stars: int, solved: int) -> int:
    """One for finishing, two with half the answers unaided, three with four in five."""
    return 1 + (2 * stars >= solved) + (5 * stars >= 4 * solved)


@dataclass(frozen=True)
class JourneyProgress:
    # The most crowns won at each finished stage.
    best: Mapping[str, int]
    next: str
    is_complete: bool

    def is_open(self, stage_id: str) -> bool:
        return stage_id in self.best or stage_id == self.next


def progress_along(path: Sequence[str], finished: Iterable[tuple[str, int]]) -> JourneyProgress:
    """`finished` has each go's stage and crowns, oldest first.

    Once all are finished, the next is the one played longest ago that has a crown left to win.
    """
    best: dict[str, int] = {}
    for stage_id, won in finished:
        if stage_id in path:
            best[stage_id] = max(best.pop(stage_id, 0), won)
    ahead = [stage_id for stage_id in path if stage_id not in best]
    to_improve = [stage_id for stage_id, won in best.items() if won < MOST_CROWNS]
    return JourneyProgress(best, (ahead or to_improve or list(best))[0], not ahead)
