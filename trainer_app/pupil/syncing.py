"""The sync in the pocket edition. The page carries each request to school, and its reply back.

While an action returns `toSchool`, the page posts it and calls `synced` with the reply and `round`.
"""

import re
from typing import Any

from exercises.messages import YamsError
from trainer_app.language.translation import Words
from trainer_app.pupil import family
from trainer_app.pupil.arriving import arrival_screen
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.school.access import sign_out
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.sync.device_side import Asked, make_request, take_reply
from trainer_app.records.sync.message import Refusal
from trainer_app.records.sync.school_time import follow_school_zone
from trainer_app.records.sync.standing import pupil_with_card, standing_of, syncing_pupils

# A longer record goes on at the next sync.
MOST_REQUESTS = 100
_CARD = re.compile(r"/join\?key=((?:s[0-9a-z]{9}\.)?[0-9a-f]{32})")
_FROM_THE_LIGHT_PAGE = re.compile(r"#pupil=([A-Za-z][A-Za-z0-9_-]{0,63})")
# `card-worker.js` writes this, with the card's key if the address that failed had one.
_NO_NETWORK = "#no-network="


def open_link(visit: Visit) -> View:
    """A card's link, or the light page's, joins the child's school. Others hold their content."""
    text = visit.field("text", str)
    if text.startswith(_NO_NETWORK):
        card = text.removeprefix(_NO_NETWORK)
        if pupil_id := pupil_with_card(visit.folder, card):
            return _enter(visit, pupil_id)
        return _ask_who_plays(visit, "sync.unknown_offline" if card else None)
    if found := _FROM_THE_LIGHT_PAGE.fullmatch(text):
        return _request(visit, found[1], {"joins": True}, card="")
    if found := _CARD.search(text):
        return _request(visit, "", {"joins": True}, found[1])
    return family.open_link(visit)


def start(visit: Visit) -> View:
    """A child who has just scanned a card follows that one, which may be of another space."""
    state = {"rest": syncing_pupils(visit.folder)}
    if (scanned := visit.field("scanned", str, "")) in state["rest"]:
        return _request(visit, scanned, state, card="")
    return _next_child(visit, state)


def go_on(visit: Visit) -> View:
    state = visit.field("round", dict)
    asked = Asked(*state["asked"])
    outcome = take_reply(visit.folder, asked, visit.field("reply", str))
    if outcome.asks_again and state["count"] < MOST_REQUESTS:
        return _request(visit, outcome.pupil, state)
    if not state.get("joins"):
        return _next_child(visit, state | {"failed": state.get("failed") or not outcome.pupil})
    pupil_id = outcome.pupil or asked.pupil
    if standing_of(visit.folder, pupil_id):
        return _enter(visit, pupil_id)
    why = "sync.scan_again" if outcome.refusal is Refusal.CARD else "sync.no_school"
    if asked.pupil:  # The child has come from the light page. A pasted link names no pupil.
        return _ask_who_plays(visit, why)
    raise YamsError(why)


def sync_view(visit: Visit, pupil_id: str, words: Words) -> View | None:
    """Whether all has reached school. None for a child who does not sync."""
    standing = standing_of(visit.folder, pupil_id)
    if standing is None:
        return None
    if standing.waiting_answers:
        text = words("sync.answers_wait", count=standing.waiting_answers)
    else:
        text = words("sync.some_waits" if standing.waiting else "sync.all_there")
    if standing.refusal == Refusal.CARD:
        # The child may have been erased: the device knows neither what the school has, nor why.
        text = f"{text if standing.waiting else ''} {words('sync.card_ended')}".lstrip()
    elif standing.refusal and standing.waiting:
        text += " " + words("sync.school_cannot")
    return {
        "waiting": standing.waiting_answers,
        "isDone": not standing.waiting and standing.refusal != Refusal.CARD,
        "text": text,
        "link": f"../join?key={standing.card}",
    }


def _enter(visit: Visit, pupil_id: str) -> View:
    visit.sign_in(get_pupil(visit.folder, pupil_id))
    follow_school_zone(visit.folder, pupil_id)
    return arrival_screen(visit)


def _ask_who_plays(visit: Visit, why: str | None) -> View:
    """The child must not go on under the name of whoever played here last."""
    notice = why and visit.words(why)
    sign_out(visit.folder, visit.cookie)
    return {**family.first_screen(visit), "notice": notice}


def _next_child(visit: Visit, state: dict[str, Any]) -> View:
    if state["rest"]:
        first, *rest = state["rest"]
        return _request(visit, first, state | {"rest": rest, "count": 0})
    pupil = visit.find_pupil()
    return {
        "failed": bool(state.get("failed")),
        "of": pupil and pupil.id,
        "sync": pupil and sync_view(visit, pupil.id, visit.words),
    }


def _request(visit: Visit, pupil_id: str, state: dict[str, Any], card: str | None = None) -> View:
    asked, body = make_request(visit.folder, pupil_id, card)
    later = state | {"asked": asked, "count": state.get("count", 0) + 1}
    return {"toSchool": body.decode(), "round": later}
