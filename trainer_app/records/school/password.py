"""The teacher's password, stored as a slow salted hash."""

import hashlib
import hmac
import secrets
import unicodedata

from exercises.messages import YamsError
from trainer_app.records.school.access import SECRETS_FILE, new_secret, sign_teachers_out
from trainer_app.records.storage.folder import Folder

SHORTEST = 8
LONGEST = 200
_COST = {"n": 2**15, "r": 8, "p": 3}


def has_password(folder: Folder) -> bool:
    return "password" in folder.read_json(SECRETS_FILE)


def set_password(folder: Folder, password: str, only_first: bool = False) -> None:
    """Every browser that was signed in as the teacher is signed out."""
    if not SHORTEST <= len(password) <= LONGEST:
        raise YamsError("error.password_length", shortest=SHORTEST, longest=LONGEST)
    salt = secrets.token_hex(16)
    stored = {"cost": _COST, "salt": salt, "scrypt": _hashed(password, salt, _COST)}
    with folder.editing_json(SECRETS_FILE) as table:
        if only_first and "password" in table:
            raise YamsError("error.password_wrong")
        table["password"] = stored
    sign_teachers_out(folder)


def is_password(folder: Folder, password: str) -> bool:
    stored = folder.read_json(SECRETS_FILE).get("password")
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


def _proof(folder: Folder, browser: str) -> str:
    key = folder.read_json(SECRETS_FILE)["password"]["scrypt"]
    return f"{browser}.{hmac.digest(key.encode(), browser.encode(), 'sha256').hex()}"


def _hashed(password: str, salt: str, cost: dict[str, int]) -> str:
    typed = unicodedata.normalize("NFC", password).encode("utf-8", "replace")
    return hashlib.scrypt(typed, salt=salt.encode(), maxmem=2**27, **cost).hex()
