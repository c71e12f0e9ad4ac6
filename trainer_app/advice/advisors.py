"""The server's advisors. Each is prepared on first need, away from the children's taps."""

import threading
from collections import OrderedDict
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from exercises.messages import YamsError
from exercises.yams.rules import Rules
from exercises.yams.solver.advisor import TableAdvisor
from exercises.yams.solver.size import is_solvable
from exercises.yams.solver.states import states_of
from trainer_app.workers.pool import POOL
from trainer_app.workers.worker import Job

KEPT_IN_MEMORY = 8
MOST_PREPARING = 8


class Advisors:
    """A space has one table made at a time. The board asks again for one that is not ready."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._lock = threading.Lock()
        # None stands for a failure, which is told once.
        self._known: OrderedDict[Rules, TableAdvisor | None] = OrderedDict()
        self._preparing: dict[str, Rules] = {}

    def ready(self, rules: Rules, space: str = "") -> TableAdvisor | None:
        """None while the table is being made. It never waits."""
        if not is_solvable(rules):
            raise YamsError("error.too_large_to_solve")
        with self._lock:
            if rules in self._known:
                if advisor := self._known.pop(rules):
                    self._known[rules] = advisor
                    return advisor
                raise YamsError("error.unexpected")
            is_under_way = space in self._preparing or rules in self._preparing.values()
            if is_under_way or len(self._preparing) >= MOST_PREPARING:
                return None
            try:
                job = POOL.start(space, Job(partial(_table, rules, self._cache)))
            except YamsError:  # Too many jobs are waiting.
                return None
            self._preparing[space] = rules
        job.outcome.add_done_callback(partial(self._keep, rules, space))
        return None

    def _keep(self, rules: Rules, space: str, table: Future[bytes]) -> None:
        states_of(rules)  # Listed here, and not during a child's tap.
        advisor = None if table.exception() else TableAdvisor(rules, table.result())
        with self._lock:
            del self._preparing[space]
            self._known[rules] = advisor
            if len(self._known) > KEPT_IN_MEMORY:
                self._known.popitem(last=False)


def _table(rules: Rules, cache: Path) -> bytes:
    from trainer_app.advice.solving import table_of  # Loads NumPy.

    return table_of(rules, cache)
