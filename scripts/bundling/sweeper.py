"""A release is unpacked over the last one, whose leftovers a script deletes at the next start."""

from collections.abc import Iterable, Iterator
from pathlib import Path

# The launchers run it if it is there. It comes last, so an unpacking that was cut short has none.
SWEEPER = "python/sweep.py"
_TEMPLATE = Path(__file__).parent / "launchers" / "sweep.py"


def with_sweeper(contents: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
    names = []
    for name, content in contents:
        names.append(name)
        yield name, content
    yield SWEEPER, _TEMPLATE.read_bytes().replace(b"@FILES@", "\n".join(names).encode())
