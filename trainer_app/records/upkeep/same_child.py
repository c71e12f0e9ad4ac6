"""On a family's device, one child is one player. Ids prove it, and a name raises a question."""

import re
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from trainer_app.records.intake.matches import names_differ
from trainer_app.records.links.contents import ChildLink, HomeworkLink, read_link, tag_of
from trainer_app.records.links.kept import is_newer, latest_for, players_in
from trainer_app.records.links.opening import Opened, give_work, open_link
from trainer_app.records.links.packing import fragment_in
from trainer_app.records.school.assignments import receive_work
from trainer_app.records.school.pupils import (
    Pupil,
    find_pupil,
    get_pupil,
    pupil_known_as,
    pupils_by_id,
    save_pupil,
    store_pupils,
)
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.merging import absorb, merge_pupils

# The number that a device adds to a name that is taken.
_NUMBER = re.compile(r" [0-9]+$")


class Namesakes(NamedTuple):
    """If they are one child, `kept` stays: the school knows that id best."""

    kept: Pupil
    other: Pupil


def take_link(folder: Folder, text: str) -> Opened:
    """Open a link, once the players that it proves to be one child are joined."""
    link = read_link(fragment_in(text))
    with folder.writing():
        if isinstance(link, ChildLink) and (players := players_in(folder, link)):
            _follow_page(folder, link, players)
        return open_link(folder, text)


def _follow_page(folder: Folder, link: ChildLink, players: list[Pupil]) -> None:
    """The player ends with an id that the school knows, so that their files find the pupil."""
    kept = max(players, key=lambda one: (_tie_to_school(folder, one), one.id == link.pupil.id))
    is_latest = is_newer(link, latest_for(folder, kept, ChildLink))
    if is_latest and tag_of(kept.id) not in link.tags and not _has_card(folder, kept.id):
        if not find_pupil(folder, link.pupil.id):
            folder.run("DELETE FROM other_ids WHERE id = ?", link.pupil.id)
            store_pupils(folder, [replace(kept, id=link.pupil.id, other_ids=())])
        kept = get_pupil(folder, link.pupil.id)
    for other in players:
        if other.id != kept.id:
            join_players(folder, kept.id, other.id)
    if not pupil_known_as(folder, link.pupil.id):
        kept = get_pupil(folder, kept.id)
        store_pupils(folder, [replace(kept, other_ids=(*kept.other_ids, link.pupil.id))])


def namesakes(folder: Folder) -> list[Namesakes]:
    """The players whose names suggest one child, unless the family has said that they are two."""
    apart = set(map(frozenset, folder.rows("SELECT * FROM told_apart")))
    return [
        Namesakes(*sorted(pair, key=lambda one: _tie_to_school(folder, one), reverse=True))
        for pair in combinations(pupils_by_id(folder).values(), 2)
        if not names_differ(*(_NUMBER.sub("", one.name) for one in pair))
        and frozenset(one.id for one in pair) not in apart
        # Two cards that work are two pupils, until their teacher merges them.
        and not all(_has_valid_card(folder, one) for one in pair)
    ]


def tell_apart(folder: Folder, pair: Namesakes) -> None:
    folder.add("told_apart", [(pair.kept.id, pair.other.id)])


def join_players(folder: Folder, kept_id: str, other_id: str) -> Pupil:
    """The school's settings stay, and the child keeps what they chose under either name."""
    with folder.writing():
        other, syncs = get_pupil(folder, other_id), _has_card(folder, kept_id)
        receive_work(folder, other_id, [])
        folder.run("UPDATE sign_ins SET pupil = ? WHERE pupil = ?", kept_id, other_id)
        for column in ("pupil", "other"):
            change = f"UPDATE OR IGNORE told_apart SET {column} = ? WHERE {column} = ?"
            folder.run(change, kept_id, other_id)
        # A school's server takes no gift of stars from a device.
        (absorb if syncs else merge_pupils)(folder, kept_id, other_id)
        kept = get_pupil(folder, kept_id)
        page = None if syncs else latest_for(folder, kept, ChildLink)
        is_second = _NUMBER.sub("", kept.name).casefold() == other.name.casefold()
        kept = replace(
            kept,
            name=page.pupil.name if page else other.name if is_second else kept.name,
            dice=kept.dice or other.dice,
            read_aloud=other.read_aloud if kept.read_aloud is None else kept.read_aloud,
        )
        kept = save_pupil(folder, kept)
        if page and (homework := latest_for(folder, kept, HomeworkLink)):
            give_work(folder, kept, homework)
    return kept


def _tie_to_school(folder: Folder, pupil: Pupil) -> tuple[bool, int, bool]:
    """A card that works comes first, then the latest page, then a card that has ended."""
    page = latest_for(folder, pupil, ChildLink)
    return _has_valid_card(folder, pupil), page.made if page else 0, _has_card(folder, pupil.id)


def _has_valid_card(folder: Folder, pupil: Pupil) -> bool:
    query = "SELECT 1 FROM school_cards WHERE pupil = ? AND refusal <> 'card'"
    return bool(folder.value(query, pupil.id))


def _has_card(folder: Folder, pupil_id: str) -> bool:
    return bool(folder.value("SELECT 1 FROM school_cards WHERE pupil = ?", pupil_id))
