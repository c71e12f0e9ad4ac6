"""Solved tables, cached by the rules' content. As a module, it solves the rules on its input."""

import json
import os
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numpy as np

from exercises.messages import YamsError
from exercises.yams.rule_file import rules_content, rules_from_table
from exercises.yams.rules import Rules
from exercises.yams.solver.advisor import TableAdvisor
from exercises.yams.solver.keeps import Values
from exercises.yams.solver.size import is_solvable
from exercises.yams.solver.table import solve, table_shape
from trainer_app.files import write_whole

# Raise it when the numbering of states changes.
_LAYOUT = 1
_DIGEST_BYTES = 32


def advisor_for(rules: Rules, cache: Path) -> TableAdvisor:
    if not is_solvable(rules):
        raise YamsError("error.too_large_to_solve")
    table = cached_table(rules, cache)
    if table is None:
        table = solve(rules)
        store_table(rules, cache, table.tobytes())
    return TableAdvisor(rules, table)


def cached_table(rules: Rules, cache: Path) -> Values | None:
    """None if there is none, or if it is damaged."""
    try:
        raw = _path(rules, cache).read_bytes()
    except OSError:
        return None
    content = raw[_DIGEST_BYTES:]
    return table_from(rules, content) if raw[:_DIGEST_BYTES] == _digest(rules, content) else None


def store_table(rules: Rules, cache: Path, content: bytes) -> None:
    with suppress(OSError):  # Without a cache, the table is only computed again.
        cache.mkdir(parents=True, exist_ok=True)
        write_whole(_path(rules, cache), _digest(rules, content) + content)


def table_from(rules: Rules, content: bytes) -> Values:
    return np.frombuffer(content, np.float32).reshape(table_shape(rules))


def _digest(rules: Rules, content: bytes) -> bytes:
    return sha256(f"{_LAYOUT} {sys.byteorder} {rules_content(rules)}".encode() + content).digest()


def _path(rules: Rules, cache: Path) -> Path:
    return cache / f"{_digest(rules, b'').hex()[:24]}.table"


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(3)
    sys.stdout.buffer.write(solve(rules_from_table(json.load(sys.stdin), "", "")).tobytes())
