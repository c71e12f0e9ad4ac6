"""Who is at the screen: pupils' links, and what each browser's cookie stands for."""

import secrets
import time
from collections.abc import Collection
from weakref import WeakKeyDictionary

from exercises.randomness import Stream
from trainer_app.content import code_pictures
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.store import StorageError

PICTURES_IN_A_CODE = 4
BROWSERS_PER_PERSON = 20
TEACHER_IDLE_SECONDS = 15 * 60
# The teacher's sign-ins that a full disk refused: when last active, and under which password.
_unsaved: WeakKeyDictionary[Folder, dict[str, tuple[float, str]]] = WeakKeyDictionary()


def new_secret() -> str:
    return secrets.token_hex(16)


def links_of(folder: Folder, pupil_ids: Collection[str]) -> dict[str, str]:
    """For each pupil, the path and query that signs them in."""
    return {one: link_of(folder, one) for one in pupil_ids}


def link_of(folder: Folder, pupil_id: str) -> str:
    return f"/join?key={_key_of(folder, pupil_id)}"


def picture_code(folder: Folder, pupil_id: str) -> list[str]:
    """It follows from the link, so a new card has a new code."""
    stream = Stream("picture code", _key_of(folder, pupil_id))
    return [stream.choice(code_pictures()) for _ in range(PICTURES_IN_A_CODE)]


def pupil_of_link(folder: Folder, key: str) -> str | None:
    typed, cards = key.encode("utf-8", "replace"), folder.rows("SELECT pupil, key FROM cards")
    return next((one for one, own in cards if secrets.compare_digest(own.encode(), typed)), None)


def pupil_of_cookie(folder: Folder, cookie: str) -> str:
    return folder.value("SELECT pupil FROM sign_ins WHERE digest = ?", digest(cookie)) or ""


def is_teacher(folder: Folder, cookie: str, is_active: bool = False) -> bool:
    """`is_active` says that the teacher has just done something, which puts idleness off."""
    idle = time.time() - _last_active(folder, cookie)
    if not -60 < idle < TEACHER_IDLE_SECONDS:
        return False
    if is_active and idle > 60:
        try:
            now = "UPDATE sign_ins SET active = ? WHERE digest = ?"
            is_saved = folder.run(now, time.time(), digest(cookie))
        except StorageError:
            is_saved = False
        if is_saved:
            _unsaved.get(folder, {}).pop(digest(cookie), None)
        else:
            _keep_unsaved(folder, cookie)
    return True


def sign_in(folder: Folder, old_cookie: str, pupil_id: str | None) -> str:
    """Return a new cookie that stands for a pupil or, with none, the teacher. The old one ends."""
    cookie = new_secret()
    with folder.writing():
        sign_out(folder, old_cookie)
        teacher = None if pupil_id else folder.value("SELECT id FROM teachers")
        folder.add("sign_ins", [(digest(cookie), pupil_id, teacher, time.time())], "ABORT")
        folder.run(
            "DELETE FROM sign_ins WHERE digest IN (SELECT digest FROM sign_ins"
            " WHERE pupil IS ? AND teacher IS ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            *(pupil_id, teacher, BROWSERS_PER_PERSON),
        )
    return cookie


def sign_in_teacher(folder: Folder, old_cookie: str) -> str:
    try:
        return sign_in(folder, old_cookie, None)
    except StorageError:
        _keep_unsaved(folder, cookie := new_secret())
        return cookie


def sign_out(folder: Folder, cookie: str) -> None:
    _unsaved.get(folder, {}).pop(digest(cookie), None)
    if folder.value("SELECT 1 FROM sign_ins WHERE digest = ?", digest(cookie)):
        folder.run("DELETE FROM sign_ins WHERE digest = ?", digest(cookie))


def replace_card(folder: Folder, pupil_id: str) -> None:
    with folder.writing():
        folder.add("ended_cards", [(digest(_key_of(folder, pupil_id)),)])
        folder.run("UPDATE cards SET key = ? WHERE pupil = ?", new_secret(), pupil_id)
        folder.run("DELETE FROM sign_ins WHERE pupil = ?", pupil_id)


def _key_of(folder: Folder, pupil_id: str) -> str:
    """A pupil who was just erased gets a key that opens nothing."""
    return folder.value("SELECT key FROM cards WHERE pupil = ?", pupil_id) or new_secret()


def _last_active(folder: Folder, cookie: str) -> float:
    """When the teacher last used this browser, or 0."""
    if unsaved := _unsaved.get(folder, {}).get(digest(cookie)):
        # Another process may have reset the password, and cannot reach this one's memory.
        return unsaved[0] if unsaved[1] == folder.value("SELECT password FROM teachers") else 0
    query = "SELECT active FROM sign_ins WHERE digest = ? AND teacher IS NOT NULL"
    return folder.value(query, digest(cookie)) or 0


def _keep_unsaved(folder: Folder, cookie: str) -> None:
    """A full disk must not keep the teacher from the page where they download a backup."""
    password = folder.value("SELECT password FROM teachers")
    _unsaved.setdefault(folder, {})[digest(cookie)] = time.time(), password
