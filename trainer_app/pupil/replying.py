"""The bytes of a request in, a reply out. Every host answers the board through this."""

import json
import logging
from collections.abc import Callable
from typing import NamedTuple

from exercises.messages import YamsError
from trainer_app.pupil.actions import act
from trainer_app.pupil.host import Host
from trainer_app.pupil.unspoken import told
from trainer_app.pupil.visit import NotAllowedError, View, Visit
from trainer_app.records.storage.store import StorageError

_STATUS: dict[type, int] = {StorageError: 507, NotAllowedError: 403}


class Reply(NamedTuple):
    """`table` is a view or `{"error"}`. The cookies are those to send with the next request."""

    status: int
    table: View
    cookie: str
    kept_cards: str


def respond(
    host: Host,
    cookie: str,
    body: bytes,
    tablet_cookie: str = "",
    kept_cards: str = "",
    host_of: Callable[[str], Host] | None = None,
) -> Reply:
    try:
        table = json.loads(body)
    except (ValueError, RecursionError):
        table = None
    fields = table if isinstance(table, dict) else {}
    visit = Visit(host, cookie, fields, tablet_cookie, kept_cards, host_of)
    try:
        view = act(visit)
    except YamsError as error:
        return refusal(visit, error, status_of(error))
    except Exception:
        logging.getLogger("yams").exception("A request of the board failed")
        return refusal(visit, YamsError("error.unexpected"), 500)
    return Reply(200, view, visit.cookie, visit.kept_cards)


def refusal(visit: Visit, error: YamsError, status: int) -> Reply:
    table = told("error", for_a_child(error).message, visit.words)
    return Reply(status, table, visit.cookie, visit.kept_cards)


def for_a_child(error: YamsError) -> YamsError:
    """A child can do nothing about a store that is full, missing or damaged."""
    if error.message.key == "size.no_room":
        return StorageError("size.tell_the_teacher")
    is_lost = error.message.key in ("error.store_missing", "error.store_damaged")
    return StorageError("store.tell_a_grown_up") if is_lost else error


def status_of(error: YamsError) -> int:
    return _STATUS.get(type(error), 400)
