"""Tables as the pocket edition fetches them. Nothing here needs NumPy or a thread."""

import sys
import zlib
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256

from exercises.messages import YamsError
from exercises.yams.rule_file import rules_content
from exercises.yams.rules import Rules
from exercises.yams.solver.advisor import TableAdvisor
from trainer_app.content import shipped_rules

# Raise it when the numbering of states changes.
_LAYOUT = 1
_CELL_BYTES = 4


def table_identity(rules: Rules) -> bytes:
    """All that a table's bytes depend on."""
    return f"{_LAYOUT} {sys.byteorder} {rules_content(rules)}".encode()


@lru_cache(maxsize=32)
def packed_name(rules: Rules) -> str:
    return f"{sha256(table_identity(rules)).hexdigest()[:24]}.bin"


def is_packed(rules: Rules) -> bool:
    """Whether a site has a table for them: they score as a shipped rule set does."""
    return packed_name(rules) in map(packed_name, shipped_rules().values())


def pack(table: bytes) -> bytes:
    """With no loss. The cells' first bytes go together, and so on, which compresses better."""
    return zlib.compress(b"".join(table[byte::_CELL_BYTES] for byte in range(_CELL_BYTES)))


def unpack(packed: bytes) -> bytes:
    grouped = zlib.decompress(packed)
    table, cells = bytearray(len(grouped)), len(grouped) // _CELL_BYTES
    for byte in range(_CELL_BYTES):
        table[byte::_CELL_BYTES] = grouped[byte * cells : (byte + 1) * cells]
    return bytes(table)


class FetchedAdvisors:
    """`fetch(name)` starts a download, and whoever runs it calls `received` at its end."""

    def __init__(self, fetch: Callable[[str], object]) -> None:
        self._fetch = fetch
        self._awaited: set[str] = set()
        # None for a table whose last download failed.
        self._tables: dict[str, bytes | None] = {}
        self._advisors: dict[Rules, TableAdvisor] = {}

    def ready(self, rules: Rules) -> TableAdvisor | None:
        """None during the first download. After a failure it says so, and tries again."""
        name = packed_name(rules)
        if table := self._tables.get(name):
            if rules not in self._advisors:
                self._advisors[rules] = TableAdvisor(rules, table)
            return self._advisors[rules]
        has_failed = name in self._tables
        if name not in self._awaited:
            self._awaited.add(name)
            self._fetch(name)
        if has_failed:
            raise YamsError("error.coach_offline")
        return None

    def received(self, name: str, packed: bytes | None) -> None:
        self._awaited.discard(name)
        try:
            self._tables[name] = unpack(packed or b"")
        except zlib.error:  # Nothing, a cut file, or a hotel's sign-in page.
            self._tables[name] = None
