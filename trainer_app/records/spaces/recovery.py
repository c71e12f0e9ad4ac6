"""The code that a teacher prints, and that lets them choose a new password once."""

import secrets

from exercises.messages import YamsError
from trainer_app.records.school.password import hashed_password, store_password
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest, random_id

_LETTERS, _IN_A_GROUP = 20, 4
# A code has none of the first three, so a reader who sees one meant the digit.
_AS_READ = str.maketrans("oil", "011", " -")


def has_recovery_code(folder: Folder, teacher: str) -> bool:
    return bool(_stored(folder, teacher))


def new_recovery_code(folder: Folder, teacher: str) -> str:
    """Only its digest is stored, and the earlier code ends."""
    code = random_id("", _LETTERS)
    folder.run("UPDATE teachers SET recovery = ? WHERE id = ?", digest(code), teacher)
    groups = (code[at : at + _IN_A_GROUP] for at in range(0, _LETTERS, _IN_A_GROUP))
    return "-".join(groups).upper()


def recover(folder: Folder, teacher: str, typed: str, password: str) -> None:
    code = digest(typed.strip().lower().translate(_AS_READ))
    if not secrets.compare_digest(code, _stored(folder, teacher)):
        raise YamsError("recovery.wrong")
    hashed = hashed_password(password)
    with folder.writing():
        using = "UPDATE teachers SET recovery = '' WHERE id = ? AND recovery = ?"
        if not folder.run(using, teacher, code):
            raise YamsError("recovery.wrong")
        store_password(folder, hashed, teacher)


def _stored(folder: Folder, teacher: str) -> str:
    return folder.value("SELECT recovery FROM teachers WHERE id = ?", teacher) or ""
