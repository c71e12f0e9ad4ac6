"""Links by which a teacher gets an account: with a new space, or in a colleague's."""

import time
from typing import NamedTuple

from exercises.messages import YamsError
from trainer_app.records.school.access import new_secret
from trainer_app.records.spaces.directory import Directory
from trainer_app.records.storage.ids import digest

USUAL_DAYS, MOST_DAYS = 7, 365
MOST_USES = 10_000
_OPEN = "uses_left > 0 AND ends > ?"


class Invitation(NamedTuple):
    digest: str
    # These are the inviting teacher's name and space, or None for a new space.
    host: str | None
    space: str | None


def invite(
    directory: Directory, uses: int = 1, days: int = USUAL_DAYS, host: str | None = None
) -> str:
    """The link's path and query. Only its digest is stored, so it cannot be shown again."""
    if not (1 <= uses <= MOST_USES and 1 <= days <= MOST_DAYS):
        raise YamsError("invitation_link.limits", uses=MOST_USES, days=MOST_DAYS)
    key, now = new_secret(), time.time()
    with directory.writing():
        directory.run(f"DELETE FROM invitations WHERE NOT ({_OPEN})", now)
        directory.add("invitations", [(digest(key), host, uses, now + days * 86400)], "ABORT")
    return f"/invitation?key={key}"


def open_invitation(directory: Directory, key: str) -> Invitation:
    found = directory.rows(
        "SELECT digest, name, space FROM invitations LEFT JOIN teachers ON id = host"
        f" WHERE digest = ? AND {_OPEN}",
        *(digest(key), time.time()),
    )
    if not found:
        raise YamsError("invitation_link.ended")
    return Invitation(*found[0])


def use_invitation(directory: Directory, key: str) -> Invitation:
    with directory.writing():
        one = open_invitation(directory, key)
        directory.run(
            "UPDATE invitations SET uses_left = uses_left - 1 WHERE digest = ?", one.digest
        )
    return one


def count_invitations(directory: Directory, space: str) -> int:
    """Those that the teachers of this space have made, and that still work."""
    query = (
        f"SELECT count(*) FROM invitations JOIN teachers ON id = host WHERE space = ? AND {_OPEN}"
    )
    return int(directory.value(query, space, time.time()))


def withdraw_invitations(directory: Directory, space: str | None) -> int:
    """With no space, those that make a new one. Returns how many still worked."""
    theirs = "(SELECT space FROM teachers WHERE id = host) IS ?"
    return directory.run(f"DELETE FROM invitations WHERE {theirs} AND {_OPEN}", space, time.time())
