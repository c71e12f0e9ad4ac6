"""On a server: the cards that a family has asked its browser to keep, in a cookie of their own.

Brothers and sisters have different teachers, so each card may be of another space. A card is
checked at each use: one that was replaced, or whose pupil was erased, opens nothing. Scanning alone
keeps no card, as a class may scan all of its cards on one tablet.
"""

from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from typing import TypeVar

from exercises.messages import YamsError
from trainer_app.pupil.parents.household import LARGEST_FAMILY
from trainer_app.pupil.visit import NotAllowedError, Visit
from trainer_app.records.school import access
from trainer_app.records.school.pupils import Pupil, find_pupil
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage.store import StorageError

T = TypeVar("T")
_BETWEEN_CARDS = "~"


def may_keep_cards(visit: Visit) -> bool:
    """A tablet that any class has enrolled is no family's."""
    return visit.set_up is SetUp.HOSTED and not visit.tablet_cookie


def of_each_kept(visit: Visit, read: Callable[[Visit, Pupil], T]) -> dict[str, T]:
    """By card, what `read` gives for its child, in that child's own space and time zone."""
    found: dict[str, T] = {}
    seen: set[str] = set()

    def look_up(card: str) -> None:
        there = _in_space_of(visit, card)
        pupil = find_pupil(there.folder, access.pupil_of_link(there.folder, card) or "")
        if pupil and pupil.id not in seen:  # After a merge, two cards lead to one child.
            seen.add(pupil.id)
            found[card] = read(there, pupil)

    cards = visit.kept_cards.split(_BETWEEN_CARDS) if may_keep_cards(visit) else []
    for card in filter(None, cards[:LARGEST_FAMILY]):
        with suppress(StorageError):  # One space's damaged store keeps no other child out.
            copy_context().run(look_up, card)
    return found


def kept_children(visit: Visit) -> dict[str, Pupil]:
    return of_each_kept(visit, lambda _, pupil: pupil)


def keep_card(visit: Visit) -> None:
    """Keep the card of the child on screen."""
    pupil = visit.pupil
    if not may_keep_cards(visit):
        raise NotAllowedError("error.needs_card")
    others = _cards_but(visit, pupil.id)
    if len(others) >= LARGEST_FAMILY:
        raise YamsError("parents_page.too_many", count=LARGEST_FAMILY)
    visit.kept_cards = _BETWEEN_CARDS.join([*others, access.card_of(visit.folder, pupil.id)])


def forget_card(visit: Visit) -> None:
    visit.kept_cards = _BETWEEN_CARDS.join(_cards_but(visit, visit.field("pupil", str)))


def enter_by_kept_card(visit: Visit) -> Visit:
    """Sign in the child whom the request names. Returns the visit as it goes on in their space."""
    wanted = visit.field("pupil", str)
    for card, pupil in kept_children(visit).items():
        if pupil.id == wanted:
            access.sign_out(visit.folder, visit.cookie)
            there = _in_space_of(visit, card)
            there.sign_in(pupil)
            visit.cookie = there.cookie
            return there
    raise NotAllowedError("error.needs_card")


def _cards_but(visit: Visit, pupil_id: str) -> list[str]:
    return [card for card, pupil in kept_children(visit).items() if pupil.id != pupil_id]


def _in_space_of(visit: Visit, card: str) -> Visit:
    host = visit.host_of(card) if visit.host_of else visit.host
    return replace(visit, host=host, cookie="", body={"action": "resume"})
