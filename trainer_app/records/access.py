"""Who is at the screen: pupils' links, and what each browser's cookie stands for."""

import secrets
from hashlib import sha256

from trainer_app.records.folder import Folder, StorageError

SECRETS_FILE = "secrets.json"
BROWSERS_FILE = "browsers.json"
BROWSERS_PER_PUPIL = 20


def new_secret() -> str:
    return secrets.token_hex(16)


def link_of(folder: Folder, pupil_id: str) -> str:
    """The path and query that signs the pupil in."""
    with folder.editing_json(SECRETS_FILE) as table:
        return f"/join?key={table.setdefault('links', {}).setdefault(pupil_id, new_secret())}"


def pupil_of_link(folder: Folder, key: str) -> str | None:
    links: dict[str, str] = folder.read_json(SECRETS_FILE).get("links", {})
    for pupil_id, secret in links.items():
        if secrets.compare_digest(secret.encode(), key.encode("utf-8", "replace")):
            return pupil_id
    return None


def pupil_of_cookie(folder: Folder, cookie: str) -> str | None:
    return _browsers(folder).get(_digest(cookie))


def sign_in(folder: Folder, old_cookie: str, pupil_id: str) -> str:
    """Return a new cookie that stands for the pupil. The old one stands for nobody."""
    cookie = new_secret()
    with folder.writing():
        _browsers(folder)
        with folder.editing_json(BROWSERS_FILE) as table:
            table.pop(_digest(old_cookie), None)
            table[_digest(cookie)] = pupil_id
            own = [digest for digest, who in table.items() if who == pupil_id]
            for digest in own[:-BROWSERS_PER_PUPIL]:
                del table[digest]
    return cookie


def sign_out(folder: Folder, cookie: str) -> None:
    if pupil_of_cookie(folder, cookie):
        with folder.editing_json(BROWSERS_FILE) as table:
            table.pop(_digest(cookie), None)


def _browsers(folder: Folder) -> dict[str, str]:
    try:
        return folder.read_json(BROWSERS_FILE)
    except StorageError:
        # Nothing is lost with this table: everyone signs in again.
        folder.delete(folder.root / BROWSERS_FILE)
        return {}


def _digest(cookie: str) -> str:
    return sha256(cookie.encode("utf-8", "replace")).hexdigest()[:32]
