"""Who is at the screen: pupils' links, and what each browser's cookie stands for."""

import secrets
import time
from collections.abc import Callable, Collection
from hashlib import sha256
from typing import Any

from exercises.randomness import Stream
from trainer_app.content import code_pictures
from trainer_app.records.storage.folder import Folder, StorageError

SECRETS_FILE = "secrets.json"
BROWSERS_FILE = "browsers.json"
PICTURES_IN_A_CODE = 4
BROWSERS_PER_PERSON = 20
TEACHER_IDLE_SECONDS = 15 * 60

# A pupil's id, or when the teacher was last active.
Who = str | dict[str, float]


def new_secret() -> str:
    return secrets.token_hex(16)


def links_of(folder: Folder, pupil_ids: Collection[str]) -> dict[str, str]:
    """For each pupil, the path and query that signs them in."""
    with folder.editing_json(SECRETS_FILE) as table:
        keys = table.setdefault("links", {})
        return {one: f"/join?key={keys.setdefault(one, new_secret())}" for one in pupil_ids}


def stored_links(folder: Folder) -> dict[str, str]:
    """The links that are already made, with no write."""
    keys = folder.read_json(SECRETS_FILE).get("links", {})
    return {one: f"/join?key={key}" for one, key in keys.items()}


def link_of(folder: Folder, pupil_id: str) -> str:
    return links_of(folder, [pupil_id])[pupil_id]


def picture_code(folder: Folder, pupil_id: str) -> list[str]:
    """It follows from the link, so a new card has a new code."""
    key = folder.read_json(SECRETS_FILE).get("links", {}).get(pupil_id)
    stream = Stream("picture code", key or link_of(folder, pupil_id).rpartition("=")[2])
    return [stream.choice(code_pictures()) for _ in range(PICTURES_IN_A_CODE)]


def pupil_of_link(folder: Folder, key: str) -> str | None:
    links: dict[str, str] = folder.read_json(SECRETS_FILE).get("links", {})
    for pupil_id, secret in links.items():
        if secrets.compare_digest(secret.encode(), key.encode("utf-8", "replace")):
            return pupil_id
    return None


def pupil_of_cookie(folder: Folder, cookie: str) -> str | None:
    who = _browsers(folder).get(_digest(cookie))
    return who if isinstance(who, str) else None


def is_teacher(folder: Folder, cookie: str, is_active: bool = False) -> bool:
    """`is_active` says that the teacher has just done something, which puts idleness off."""
    idle = time.time() - _last_active(folder, cookie)
    if not -60 < idle < TEACHER_IDLE_SECONDS:
        return False
    if is_active and idle > 60:
        if _digest(cookie) in _unsaved(folder):
            _keep_unsaved(folder, cookie)
            return True
        try:
            with folder.editing_json(BROWSERS_FILE) as table:
                if _digest(cookie) in table:
                    table[_digest(cookie)] = {"teacher_since": time.time()}
        except StorageError:
            _keep_unsaved(folder, cookie)
    return True


def sign_in(folder: Folder, old_cookie: str, who: Who) -> str:
    """Return a new cookie that stands for a pupil's id. The old one stands for nobody."""
    cookie = new_secret()
    _unsaved(folder).pop(_digest(old_cookie), None)
    with folder.writing():
        _browsers(folder)
        with folder.editing_json(BROWSERS_FILE) as table:
            table.pop(_digest(old_cookie), None)
            table[_digest(cookie)] = who
            same = [digest for digest, one in table.items() if _person(one) == _person(who)]
            for digest in same[:-BROWSERS_PER_PERSON]:
                del table[digest]
    return cookie


def sign_in_teacher(folder: Folder, old_cookie: str) -> str:
    try:
        return sign_in(folder, old_cookie, {"teacher_since": time.time()})
    except StorageError:
        cookie = new_secret()
        _keep_unsaved(folder, cookie)
        return cookie


def sign_out(folder: Folder, cookie: str) -> None:
    _unsaved(folder).pop(_digest(cookie), None)
    if _digest(cookie) in _browsers(folder):
        with folder.editing_json(BROWSERS_FILE) as table:
            table.pop(_digest(cookie), None)


def sign_teachers_out(folder: Folder) -> None:
    _sign_out_all(folder, lambda who: isinstance(who, dict))


def replace_card(folder: Folder, pupil_id: str) -> None:
    with folder.writing():
        with folder.editing_json(SECRETS_FILE) as table:
            # Both at once, or a restored backup could bring the old link back.
            if old := table.setdefault("links", {}).get(pupil_id):
                table.setdefault("replaced", []).append(_digest(old))
            table["links"][pupil_id] = new_secret()
        _sign_out_all(folder, lambda who: who == pupil_id)


def joined_secrets(folder: Folder, backup: Folder, pupil_ids: Collection[str]) -> dict[str, Any]:
    """For a restore: today's password and cards, but for a card that the backup had replaced."""
    old, now = backup.read_json(SECRETS_FILE), folder.read_json(SECRETS_FILE)
    replaced = sorted({*old.get("replaced", []), *now.get("replaced", [])})
    valid = {one: key for one, key in now.get("links", {}).items() if _digest(key) not in replaced}
    links = {**old.get("links", {}), **valid}
    kept = {one: key for one, key in links.items() if one in pupil_ids}
    return {**old, **now, "links": kept, "replaced": replaced}


def cards_brought_back(folder: Folder, backup: Folder, pupil_ids: Collection[str]) -> set[str]:
    """The pupils to whom a restore would give a card that does not work today."""
    today = folder.read_json(SECRETS_FILE).get("links", {})
    after = joined_secrets(folder, backup, pupil_ids)["links"]
    return {one for one, key in after.items() if key != today.get(one)}


def forget_pupils(folder: Folder, pupil_ids: Collection[str]) -> None:
    """End their links and their sign-ins."""
    with folder.editing_json(SECRETS_FILE) as table:
        for pupil_id in pupil_ids:
            table.get("links", {}).pop(pupil_id, None)
    _sign_out_all(folder, lambda who: isinstance(who, str) and who in pupil_ids)


def _sign_out_all(folder: Folder, is_concerned: Callable[[Who], bool]) -> None:
    with folder.writing():
        digests = [digest for digest, who in _browsers(folder).items() if is_concerned(who)]
        with folder.editing_json(BROWSERS_FILE) as table:
            for digest in digests:
                del table[digest]


def _last_active(folder: Folder, cookie: str) -> float:
    """When the teacher last used this browser, or 0."""
    if unsaved := _unsaved(folder).get(_digest(cookie)):
        since, password = unsaved
        # Another process may have reset the password, and cannot reach this one's memory.
        return since if password == folder.read_json(SECRETS_FILE).get("password") else 0
    who = _browsers(folder).get(_digest(cookie))
    return who["teacher_since"] if isinstance(who, dict) else 0


def _keep_unsaved(folder: Folder, cookie: str) -> None:
    """A full disk must not keep the teacher from the page where they download a backup."""
    _unsaved(folder)[_digest(cookie)] = time.time(), folder.read_json(SECRETS_FILE).get("password")


def _unsaved(folder: Folder) -> dict[str, tuple[float, object]]:
    """The teacher's sign-ins that the disk refused: when last active, and under which password."""
    key = "unsaved", folder.root / BROWSERS_FILE
    unsaved: dict[str, tuple[float, object]] = folder.memory.setdefault(key, {})
    return unsaved


def _person(who: Who) -> str | None:
    """A pupil's id, or None for the teacher."""
    return who if isinstance(who, str) else None


def _browsers(folder: Folder) -> dict[str, Who]:
    try:
        return folder.read_json(BROWSERS_FILE)
    except StorageError:
        # Nothing is lost with this table: everyone signs in again.
        folder.delete(folder.root / BROWSERS_FILE)
        return {}


def _digest(cookie: str) -> str:
    return sha256(cookie.encode("utf-8", "replace")).hexdigest()[:32]
