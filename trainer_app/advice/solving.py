"""Solved tables, cached by the rules' content."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from exercises.messages import YamsError
from exercises.yams.rules import Rules
from exercises.yams.solver.advisor import TableAdvisor
from exercises.yams.solver.size import is_solvable
from exercises.yams.solver.table import solve
from trainer_app.advice.packed import pack, packed_name, table_identity
from trainer_app.content import shipped_rules
from trainer_app.files import remove, write_whole

CACHE_BYTES = 200_000_000
_DIGEST_BYTES = 32


def advisor_for(rules: Rules, cache: Path) -> TableAdvisor:
    if not is_solvable(rules):
        raise YamsError("error.too_large_to_solve")
    return TableAdvisor(rules, table_of(rules, cache))


def packed_tables(cache: Path) -> dict[str, bytes]:
    """The shipped rule sets' tables for the pocket edition, by file name."""
    return {packed_name(rules): pack(table_of(rules, cache)) for rules in shipped_rules().values()}


def table_of(rules: Rules, cache: Path) -> bytes:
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
    with suppress(OSError):
        _path(rules, cache).touch()
    content = raw[_DIGEST_BYTES:]
    return content if raw[:_DIGEST_BYTES] == _digest(rules, content) else None


def store_table(rules: Rules, cache: Path, content: bytes) -> None:
    with suppress(OSError):  # Without a cache, the table is only computed again.
        cache.mkdir(parents=True, exist_ok=True)
        write_whole(_path(rules, cache), _digest(rules, content) + content)
        _drop_least_used(cache)


def _drop_least_used(cache: Path) -> None:
    room = CACHE_BYTES
    for path in sorted(cache.glob("*.table"), key=lambda path: -path.stat().st_mtime):
        if (room := room - path.stat().st_size) < 0:
            remove(path)


def _digest(rules: Rules, content: bytes) -> bytes:
    return sha256(table_identity(rules) + content).digest()


def _path(rules: Rules, cache: Path) -> Path:
    return cache / f"{_digest(rules, b'').hex()[:24]}.table"
