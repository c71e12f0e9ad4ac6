"""Solved tables, cached by the rules' content. As a module, it solves the rules on its input."""

import json
import os
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from exercises.messages import YamsError
from exercises.yams.rule_file import rules_from_table
from exercises.yams.rules import Rules
from exercises.yams.solver.advisor import TableAdvisor
from exercises.yams.solver.size import is_solvable
from exercises.yams.solver.table import solve
from trainer_app.advice.packed import pack, packed_name, table_identity
from trainer_app.content import shipped_rules
from trainer_app.files import write_whole

_DIGEST_BYTES = 32


def advisor_for(rules: Rules, cache: Path) -> TableAdvisor:
    if not is_solvable(rules):
        raise YamsError("error.too_large_to_solve")
    return TableAdvisor(rules, _table_of(rules, cache))


def packed_tables(cache: Path) -> dict[str, bytes]:
    """The shipped rule sets' tables for the pocket edition, by file name."""
    return {packed_name(rules): pack(_table_of(rules, cache)) for rules in shipped_rules().values()}


def _table_of(rules: Rules, cache: Path) -> bytes:
    table = cached_table(rules, cache)
    if table is None:
        table = solve(rules).tobytes()
        store_table(rules, cache, table)
    return table


def cached_table(rules: Rules, cache: Path) -> bytes | None:
    """None if there is none, or if it is damaged."""
    try:
        raw = _path(rules, cache).read_bytes()
    except OSError:
        return None
    content = raw[_DIGEST_BYTES:]
    return content if raw[:_DIGEST_BYTES] == _digest(rules, content) else None


def store_table(rules: Rules, cache: Path, content: bytes) -> None:
    with suppress(OSError):  # Without a cache, the table is only computed again.
        cache.mkdir(parents=True, exist_ok=True)
        write_whole(_path(rules, cache), _digest(rules, content) + content)


def _digest(rules: Rules, content: bytes) -> bytes:
    return sha256(table_identity(rules) + content).digest()


def _path(rules: Rules, cache: Path) -> Path:
    return cache / f"{_digest(rules, b'').hex()[:24]}.table"


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(3)
    sys.stdout.buffer.write(solve(rules_from_table(json.load(sys.stdin), "", "")).tobytes())
