"""The route that a pocket edition syncs with."""

import re
from dataclasses import replace
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, Lock, move_on_after, to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from exercises.messages import YamsError
from trainer_app.records.school.access import card_of
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage.store import StorageError
from trainer_app.records.sync.message import LARGEST_REQUEST, Refusal
from trainer_app.records.sync.school_side import answer, holder_of, read_request, scanner_of
from trainer_app.web.hosting import COOKIE
from trainer_app.web.replies import PRIVATE, small_body
from trainer_app.web.sites import Sites

SYNCS_AT_ONCE = 2
# Each holds its request in memory. Devices that find no room try again by themselves.
MOST_WAITING_SPACES, MOST_WAITING_IN_A_SPACE = 100, 30
SECONDS_TO_ARRIVE = 60
_SPACE = re.compile(rb'"card": ?"(s[0-9a-z]{9})\.')
_STATUS = {Refusal.CARD: 403, Refusal.STORE: 507, Refusal.UNREADABLE: 400}


def sync_routes(sites: Sites) -> list[BaseRoute]:
    # Syncs have threads of their own, so that a crowd of them holds up no child's move.
    threads = CapacityLimiter(SYNCS_AT_ONCE)
    # A space takes one of those threads at most, so one that is busy holds up no other.
    turns = WeakValueDictionary[bytes, Lock]()

    async def post(request: Request) -> Response:
        body = await _bounded_body(request)
        if body is None:
            return _response(Refusal.UNREADABLE, 413)
        named = _SPACE.search(body)
        turn = turns.setdefault(named[1] if named else b"", Lock())
        is_crowded = turn.statistics().tasks_waiting >= MOST_WAITING_IN_A_SPACE
        if is_crowded or threads.statistics().tasks_waiting >= MOST_WAITING_SPACES:
            return Response(status_code=503, headers=PRIVATE)
        cookie = request.cookies.get(COOKIE, "")
        async with turn:
            reply = await to_thread.run_sync(reply_to, sites, cookie, body, limiter=threads)
        return _response(reply)

    return [Route(f"{sites.front.address.base}/yams/sync", post, methods=["POST"])]


def reply_to(sites: Sites, cookie: str, body: bytes) -> bytes | Refusal:
    """A device with no valid card gets that of its child, if this browser has scanned it."""
    try:
        request = read_request(body)
        site = sites.of(request.card)
        if pupil := holder_of(site.folder, request.card):
            return answer(site.folder, pupil.id, request)
        site = sites.of(cookie)
        pupil = scanner_of(site.folder, cookie)
        # A classroom's picture code is no proof that the child's card is here.
        if not pupil or site.set_up is SetUp.CLASSROOM:
            return Refusal.CARD
        if request.work.sender not in (pupil.id, *pupil.other_ids):
            return Refusal.CARD
        return answer(site.folder, pupil.id, replace(request, card=card_of(site.folder, pupil.id)))
    except StorageError:
        return Refusal.STORE
    except YamsError:
        return Refusal.UNREADABLE


async def _bounded_body(request: Request) -> bytes | None:
    """None if it is too long, or never arrives whole."""
    if int(request.headers.get("content-length", 0)) > LARGEST_REQUEST:
        return None
    with move_on_after(SECONDS_TO_ARRIVE):
        return await small_body(request, LARGEST_REQUEST)
    return None


def _response(reply: bytes | Refusal, status: int = 0) -> Response:
    if isinstance(reply, Refusal):
        return Response(reply.as_reply(), status or _STATUS[reply], PRIVATE, "application/json")
    return Response(reply, 200, PRIVATE, "application/json")
