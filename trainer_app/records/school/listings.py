"""How a class list named a child: what lets the next list find them, with no surname stored."""

import json
import secrets
from hashlib import blake2s
from typing import NamedTuple

from trainer_app.spreadsheets.csv_files import fold

# Few enough that each is shared by hundreds of a country's surnames.
_FINGERPRINTS = 1024


class Listing(NamedTuple):
    """`fingerprint` is empty where the list gave no surname.

    `is_last_years` holds from a new year until a list names the child again.
    """

    name: str
    class_name: str
    level: str
    fingerprint: str = ""
    is_last_years: bool = False


def letters(name: str) -> str:
    return fold(name).replace(" ", "")


def fingerprint(surname: str, key: str = "") -> str:
    """Each has a key of its own, so that two of them do not show who shares a surname."""
    key = key or secrets.token_hex(4)
    digest = blake2s(f"{key} {letters(surname)}".encode(errors="replace")).digest()
    return f"{key}-{int.from_bytes(digest, 'big') % _FINGERPRINTS}"


def fits(surname: str, known: str) -> bool:
    return fingerprint(surname, known.partition("-")[0]) == known


def listings_cell(listings: tuple[Listing, ...]) -> str:
    rows = [one if one.is_last_years else one[:4] for one in listings]
    return json.dumps(rows, ensure_ascii=False) if rows else ""


def read_listings(cell: str) -> tuple[Listing, ...]:
    """A spoiled cell does not cost the pupil: the next list is then matched by the shown name."""
    try:
        return tuple(
            Listing._make([*map(str, [*row, ""][:4]), row[4:] == [True]])
            for row in json.loads(cell or "[]")
        )
    except (ValueError, TypeError, KeyError, RecursionError):
        return ()
