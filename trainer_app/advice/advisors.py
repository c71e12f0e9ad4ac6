"""The server's advisors. Each is prepared on first need, away from the children's taps."""

import logging
import subprocess
import sys
import threading
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from exercises.messages import YamsError
from exercises.yams.rule_file import rules_content
from exercises.yams.rules import Rules
from exercises.yams.solver.advisor import TableAdvisor
from exercises.yams.solver.size import is_solvable
from exercises.yams.solver.states import states_of

KEPT_IN_MEMORY = 8
# Windows only. Elsewhere, the solver lowers its own priority.
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class Advisors:
    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._worker = ThreadPoolExecutor(1)
        self._lock = threading.Lock()
        self._known: OrderedDict[Rules, Future[TableAdvisor]] = OrderedDict()

    def ready(self, rules: Rules) -> TableAdvisor | None:
        """None while the table is being made. It never waits."""
        if not is_solvable(rules):
            raise YamsError("error.too_large_to_solve")
        with self._lock:
            if rules not in self._known:
                self._known[rules] = self._worker.submit(self._prepare, rules)
            self._known.move_to_end(rules)
            future = self._known[rules]
            if len(self._known) > KEPT_IN_MEMORY:
                self._known.popitem(last=False)
            if future.done() and (error := future.exception()):
                del self._known[rules]
                logging.getLogger("yams").error("The solver failed: %s", error)
                raise YamsError("error.unexpected")
        return future.result() if future.done() else None

    def _prepare(self, rules: Rules) -> TableAdvisor:
        from trainer_app.advice import solving

        table = solving.cached_table(rules, self._cache)
        if table is None:
            command, asked = [sys.executable, "-m", solving.__name__], rules_content(rules).encode()
            home = Path(solving.__file__).parents[2]
            table = subprocess.run(
                command,
                input=asked,
                capture_output=True,
                check=True,
                cwd=home,
                creationflags=_LOW_PRIORITY,
            ).stdout
            solving.store_table(rules, self._cache, table)
        states_of(rules)  # Listed here, and not during a child's tap.
        return TableAdvisor(rules, table)
