"""Teachers' passwords, stored as slow salted hashes. No id means the folder's one teacher."""

import hashlib
import hmac
import json
import secrets
import threading
import unicodedata
from typing import Any

from exercises.messages import YamsError
from trainer_app.cores import on_spare_cores
from trainer_app.records.school.access import new_secret
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import random_id

SHORTEST = 8
LONGEST = 200
_LOST = "password_lost"
_COST = {"n": 2**15, "r": 8, "p": 3}
# A hash takes a core and 32 MB, which a crowd at the sign-in page must not take from children.
_one_at_a_time = threading.Lock()


def has_password(folder: Folder) -> bool:
    return bool(_stored(folder))


def may_choose_password(folder: Folder) -> bool:
    """A visitor may choose the first one, but never one in place of a password that was lost."""
    return not _stored(folder) and not folder.value("SELECT 1 FROM flags WHERE name = ?", _LOST)


def note_password_lost(folder: Folder) -> None:
    folder.add("flags", [(_LOST,)])


def set_password(
    folder: Folder, password: str, only_first: bool = False, teacher: str = ""
) -> None:
    """Every browser that was signed in as this teacher is signed out."""
    stored = hashed_password(password)
    with folder.writing():
        if only_first and not may_choose_password(folder):
            raise YamsError("error.password_wrong")
        store_password(folder, stored, teacher)


def check_length(password: str) -> None:
    if not SHORTEST <= len(password) <= LONGEST:
        raise YamsError("error.password_length", shortest=SHORTEST, longest=LONGEST)


def hashed_password(password: str) -> dict[str, Any]:
    check_length(password)
    salt = secrets.token_hex(16)
    return {"cost": _COST, "salt": salt, "scrypt": _hashed(password, salt, _COST)}


def store_password(folder: Folder, hashed: dict[str, Any], teacher: str = "") -> None:
    with folder.writing():
        teacher = teacher or folder.value("SELECT id FROM teachers") or random_id("t")
        folder.run("DELETE FROM sign_ins WHERE teacher = ?", teacher)
        folder.run(
            "INSERT INTO teachers (id, password) VALUES (?, ?)"
            " ON CONFLICT (id) DO UPDATE SET password = excluded.password",
            *(teacher, json.dumps(hashed)),
        )


def is_password(folder: Folder, password: str, teacher: str = "") -> bool:
    """It takes as long for a teacher who does not exist."""
    stored = _stored(folder, teacher) or {"cost": _COST, "salt": "", "scrypt": ""}
    return secrets.compare_digest(
        stored["scrypt"], _hashed(password, stored["salt"], stored["cost"])
    )


def new_proof(folder: Folder, teacher: str = "") -> str:
    """For a browser to show later that it once knew today's password. Nothing is stored."""
    return _proof(_stored(folder, teacher), new_secret())


def is_proof(folder: Folder, proof: str, teacher: str = "") -> bool:
    if not (stored := _stored(folder, teacher)):
        return False
    expected = _proof(stored, proof.partition(".")[0])
    return secrets.compare_digest(expected.encode(), proof.encode())


def _stored(folder: Folder, teacher: str = "") -> dict[str, Any]:
    text = folder.value("SELECT password FROM teachers WHERE ? IN (id, '')", teacher)
    return dict(json.loads(text or "{}"))


def _proof(stored: dict[str, Any], browser: str) -> str:
    return f"{browser}.{hmac.digest(stored['scrypt'].encode(), browser.encode(), 'sha256').hex()}"


def _hashed(password: str, salt: str, cost: dict[str, int]) -> str:
    typed = unicodedata.normalize("NFC", password).encode("utf-8", "replace")
    with _one_at_a_time, on_spare_cores():
        return hashlib.scrypt(typed, salt=salt.encode(), maxmem=2**27, **cost).hex()
