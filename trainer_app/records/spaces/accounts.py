"""Teachers' accounts. The directory has the name, and the space has the password.

The directory's row is written last and removed last, so a job cut short lets nobody in.
"""

import shutil
import unicodedata
from contextlib import ExitStack, closing
from typing import Any, NamedTuple

from exercises.messages import YamsError, quoted
from trainer_app.files import cause_of
from trainer_app.records.school.password import hashed_password, store_password
from trainer_app.records.school.settings import change_settings
from trainer_app.records.school.shared_tablets import end_enrolments
from trainer_app.records.spaces.directory import Directory
from trainer_app.records.spaces.invitations import open_invitation, use_invitation
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import random_id
from trainer_app.records.storage.store import StorageError

LONGEST_NAME = 60
MOST_TEACHERS = 50


class Account(NamedTuple):
    id: str
    name: str
    space: str
    invitation: str


def id_of(name: str) -> str:
    """A tablet's keyboard adds a capital or a space, and a foreign one lacks accents."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return " ".join("".join(one for one in letters if not unicodedata.combining(one)).split())


def find_account(directory: Directory, name: str) -> Account | None:
    rows = directory.rows("SELECT * FROM teachers WHERE id = ?", id_of(name))
    return next((one for one in map(Account._make, rows) if directory.has(one.space)), None)


def get_account(directory: Directory, name: str) -> Account:
    if account := find_account(directory, name):
        return account
    raise YamsError("account.unknown", name=quoted(name))


def accounts_of(directory: Directory, space: str) -> list[Account]:
    """The first one looks after the space: only they remove a colleague, or delete it."""
    query = "SELECT * FROM teachers WHERE space = ? ORDER BY rowid"
    return list(map(Account._make, directory.rows(query, space)))


def account_in(directory: Directory, space: str) -> Account:
    for account in accounts_of(directory, space):
        return account
    raise YamsError("account.unknown", name=quoted(space))


def add_account(
    directory: Directory, name: str, password: str, key: str | None = None, **settings: str
) -> Account:
    """With an invitation's key it uses that up. `settings` are for a space that is new."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable() and id_of(name)):
        raise YamsError("account.bad_name", longest=LONGEST_NAME)
    if key is not None:
        open_invitation(directory, key)
    hashed = hashed_password(password)
    with ExitStack() as on_failure:
        with directory.writing():
            invitation = None if key is None else use_invitation(directory, key)
            if directory.value("SELECT 1 FROM teachers WHERE id = ?", id_of(name)):
                raise YamsError("account.name_taken", name=quoted(name))
            space = (invitation and invitation.space) or _new_space(directory, on_failure, settings)
            if len(accounts_of(directory, space)) >= MOST_TEACHERS:
                raise YamsError("account.too_many", limit=MOST_TEACHERS)
            account = Account(id_of(name), name, space, invitation.digest if invitation else "")
            _start_afresh(directory, account, hashed)
            directory.add("teachers", [account], "ABORT")
        on_failure.pop_all()
    return account


def reset_password(directory: Directory, account: Account, password: str) -> None:
    """The recovery code ends too, as whoever had the old password may have made it."""
    _start_afresh(directory, account, hashed_password(password))


def remove_account(directory: Directory, folder: Folder, teacher: str, by: str) -> None:
    """The pupils stay. A teacher may always leave, unless they are the last."""
    with directory.writing():
        ids = [account.id for account in accounts_of(directory, folder.space)]
        if teacher not in ids or len(ids) == 1 or by not in (teacher, ids[0]):
            raise YamsError("error.changed_meanwhile")
        with folder.writing():
            folder.run("DELETE FROM teachers WHERE id = ?", teacher)
            # The teacher who leaves may have kept one of these links or codes.
            end_enrolments(folder)
            folder.run("DELETE FROM offered")
        directory.run("DELETE FROM teachers WHERE id = ?", teacher)


def _new_space(directory: Directory, on_failure: ExitStack, settings: dict[str, str]) -> str:
    place = directory.place_of(random_id("s", 9))
    try:
        place.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise StorageError("error.cannot_save", cause=cause_of(error)) from error
    on_failure.callback(shutil.rmtree, place, ignore_errors=True)
    with closing(Folder(place)) as folder, folder.writing():
        change_settings(folder, **settings)
    return place.name


def _start_afresh(directory: Directory, account: Account, hashed: dict[str, Any]) -> None:
    with closing(directory.open(account.space)) as folder, folder.writing():
        folder.run("DELETE FROM teachers WHERE id = ?", account.id)
        store_password(folder, hashed, account.id)
