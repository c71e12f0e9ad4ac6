"""The teacher's password, stored as a slow salted hash."""

import hashlib
import hmac
import json
import secrets
import unicodedata
from typing import Any

from exercises.messages import YamsError
from trainer_app.records.school.access import new_secret
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import random_id

SHORTEST = 8
LONGEST = 200
_LOST = "password_lost"
_COST = {"n": 2**15, "r": 8, "p": 3}


def has_password(folder: Folder) -> bool:
    return bool(_stored(folder))


def may_choose_password(folder: Folder) -> bool:
    """A visitor may choose the first one, but never one in place of a password that was lost."""
    return not _stored(folder) and not folder.value("SELECT 1 FROM flags WHERE name = ?", _LOST)


def note_password_lost(folder: Folder) -> None:
    folder.add("flags", [(_LOST,)])


def set_password(folder: Folder, password: str, only_first: bool = False) -> None:
    """Every browser that was signed in as the teacher is signed out."""
    if not SHORTEST <= len(password) <= LONGEST:
        raise YamsError("error.password_length", shortest=SHORTEST, longest=LONGEST)
    salt = secrets.token_hex(16)
    stored = {"cost": _COST, "salt": salt, "scrypt": _hashed(password, salt, _COST)}
    with folder.writing():
        if only_first and not may_choose_password(folder):
            raise YamsError("error.password_wrong")
        store_password(folder, stored)


def store_password(folder: Folder, hashed: dict[str, Any]) -> str:
    """Returns the teacher's id."""
    folder.run("DELETE FROM teachers")
    folder.add("teachers", [(teacher := random_id("t"), json.dumps(hashed))])
    return teacher


def is_password(folder: Folder, password: str) -> bool:
    stored = _stored(folder)
    if not stored:
        return False
    return secrets.compare_digest(
        stored["scrypt"], _hashed(password, stored["salt"], stored["cost"])
    )


def new_proof(folder: Folder) -> str:
    """For a browser to show later that it once knew today's password. Nothing is stored."""
    return _proof(folder, new_secret())


def is_proof(folder: Folder, proof: str) -> bool:
    expected = _proof(folder, proof.partition(".")[0])
    return secrets.compare_digest(expected.encode(), proof.encode())


def _stored(folder: Folder) -> dict[str, Any]:
    return dict(json.loads(folder.value("SELECT password FROM teachers") or "{}"))


def _proof(folder: Folder, browser: str) -> str:
    key = _stored(folder)["scrypt"]
    return f"{browser}.{hmac.digest(key.encode(), browser.encode(), 'sha256').hex()}"


def _hashed(password: str, salt: str, cost: dict[str, int]) -> str:
    typed = unicodedata.normalize("NFC", password).encode("utf-8", "replace")
    return hashlib.scrypt(typed, salt=salt.encode(), maxmem=2**27, **cost).hex()
