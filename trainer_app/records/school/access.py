"""Who is at the screen: pupils' links, and what each browser's cookie stands for."""

import secrets
import time
from collections.abc import Collection
from typing import NamedTuple
from weakref import WeakKeyDictionary

from exercises.randomness import Stream
from trainer_app.content import code_pictures
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.store import StorageError

PICTURES_IN_A_CODE = 4
BROWSERS_PER_PERSON = 20
TEACHER_IDLE_SECONDS = 15 * 60


class _SignIn(NamedTuple):
    teacher: str
    active: float
    password: str


# The teachers' sign-ins that a full disk refused, by their cookie's digest.
_unsaved: WeakKeyDictionary[Folder, dict[str, _SignIn]] = WeakKeyDictionary()


def new_secret() -> str:
    return secrets.token_hex(16)


def links_of(folder: Folder, pupil_ids: Collection[str]) -> dict[str, str]:
    """For each pupil, the path and query that signs them in."""
    return {one: link_of(folder, one) for one in pupil_ids}


def link_of(folder: Folder, pupil_id: str) -> str:
    return f"/join?key={card_of(folder, pupil_id)}"


def card_of(folder: Folder, pupil_id: str) -> str:
    """The key as the pupil's link has it."""
    return folder.marked(_key_of(folder, pupil_id))


def picture_code(folder: Folder, pupil_id: str) -> list[str]:
    """It follows from the link, so a new card has a new code."""
    stream = Stream("picture code", _key_of(folder, pupil_id))
    return [stream.choice(code_pictures()) for _ in range(PICTURES_IN_A_CODE)]


def pupil_of_link(folder: Folder, key: str) -> str | None:
    """The pupil whose card it is, or into whom its pupil was merged."""
    typed, cards = digest(key.removeprefix(folder.marked(""))), folder.rows("SELECT * FROM cards")
    merged = "SELECT pupil FROM merged_cards WHERE digest = ? AND digest NOT IN ended_cards"
    # Digests are compared, so the time that this takes says nothing of a key.
    holders = [one for one, own in cards if digest(own) == typed] or folder.column(merged, typed)
    return str(holders[0]) if holders else None


def pupil_of_cookie(folder: Folder, cookie: str) -> str:
    return folder.value("SELECT pupil FROM sign_ins WHERE digest = ?", digest(cookie)) or ""


def is_teacher(folder: Folder, cookie: str, is_active: bool = False) -> bool:
    return bool(teacher_of_cookie(folder, cookie, is_active))


def teacher_of_cookie(folder: Folder, cookie: str, is_active: bool = False) -> str:
    """`is_active` says that the teacher has just done something, which puts idleness off."""
    teacher, active = _last_active(folder, cookie)
    idle = time.time() - active
    if not -60 < idle < TEACHER_IDLE_SECONDS:
        return ""
    if is_active and idle > 60:
        try:
            now = "UPDATE sign_ins SET active = ? WHERE digest = ?"
            is_saved = folder.run(now, time.time(), digest(cookie))
        except StorageError:
            is_saved = False
        if is_saved:
            _unsaved.get(folder, {}).pop(digest(cookie), None)
        else:
            _keep_unsaved(folder, cookie, teacher)
    return teacher


def sign_in(folder: Folder, old_cookie: str, pupil_id: str, tablet: str | None = None) -> str:
    """Return a new cookie that stands for a pupil. The old one ends, as this does with `tablet`."""
    return _sign_in(folder, old_cookie, pupil_id, None, tablet)


def sign_in_teacher(folder: Folder, old_cookie: str, teacher: str = "") -> str:
    """With no id, it is the folder's one teacher."""
    teacher = teacher or folder.value("SELECT id FROM teachers")
    try:
        return _sign_in(folder, old_cookie, None, teacher, None)
    except StorageError:
        _keep_unsaved(folder, cookie := folder.marked(new_secret()), teacher)
        return cookie


def _sign_in(
    folder: Folder, old_cookie: str, pupil_id: str | None, teacher: str | None, tablet: str | None
) -> str:
    cookie = folder.marked(new_secret())
    with folder.writing():
        sign_out(folder, old_cookie)
        folder.add("sign_ins", [(digest(cookie), pupil_id, teacher, time.time(), tablet)], "ABORT")
        folder.run(
            "DELETE FROM sign_ins WHERE digest IN (SELECT digest FROM sign_ins"
            " WHERE pupil IS ? AND teacher IS ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            *(pupil_id, teacher, BROWSERS_PER_PERSON),
        )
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


def _last_active(folder: Folder, cookie: str) -> tuple[str, float]:
    """Which teacher last used this browser, and when. For nobody, the time is 0."""
    if unsaved := _unsaved.get(folder, {}).get(digest(cookie)):
        # Another process may have reset the password, and cannot reach this one's memory.
        is_valid = unsaved.password == _password_of(folder, unsaved.teacher)
        return unsaved.teacher, unsaved.active if is_valid else 0
    query = "SELECT teacher, active FROM sign_ins WHERE digest = ? AND teacher IS NOT NULL"
    return next(iter(folder.rows(query, digest(cookie))), ("", 0))


def _keep_unsaved(folder: Folder, cookie: str, teacher: str) -> None:
    """A full disk must not keep the teacher from the page where they download a backup."""
    if password := _password_of(folder, teacher):
        _unsaved.setdefault(folder, {})[digest(cookie)] = _SignIn(teacher, time.time(), password)


def _password_of(folder: Folder, teacher: str) -> str:
    return folder.value("SELECT password FROM teachers WHERE id = ?", teacher) or ""
