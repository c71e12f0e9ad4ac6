"""A device's end of a sync. Nothing is stored between a request and its reply."""

import json
from dataclasses import replace
from typing import NamedTuple

from trainer_app.records.answers.history import add_answers
from trainer_app.records.games.journal import replay
from trainer_app.records.games.work import AMONG, add_entries, drop_work
from trainer_app.records.homework.routines import receive_routine
from trainer_app.records.links.kept import forget_links
from trainer_app.records.school.assignments import receive_work
from trainer_app.records.school.challenges import receive_challenges
from trainer_app.records.school.pupils import editing_pupils, find_pupil, get_pupil, store_pupils
from trainer_app.records.school.rule_sets import house_rules, store_house_rules
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import clock_ms, random_id
from trainer_app.records.sync.feeds import list_all_work, open_feed, watching_the_jar
from trainer_app.records.sync.message import (
    CLOCK_TOLERANCE_MS,
    LARGEST_REQUEST,
    VERSION,
    Refusal,
    ids_in,
    work_among,
)
from trainer_app.records.sync.preferences import preferences_of, take_preferences
from trainer_app.records.sync.reply import Reply, read_reply
from trainer_app.records.sync.school_time import has_doubtful_times, set_clock
from trainer_app.records.sync.standing import standing_of
from trainer_app.records.upkeep.merging import absorb

IDS_IN_A_REQUEST = 500


class Asked(NamedTuple):
    """What the device needs of its request when the reply comes."""

    pupil: str
    has_own_card: bool
    cursor: str
    ticket: str
    clock_ms: int


class Outcome(NamedTuple):
    # The child as the school knows them, or empty if no reply was taken.
    pupil: str = ""
    refusal: Refusal | None = None
    asks_again: bool = False


def make_request(folder: Folder, pupil_id: str, card: str | None = None) -> tuple[Asked, bytes]:
    """The oldest work that waits. `card` is one that is tried: if empty, the browser's sign-in."""
    standing, pupil = standing_of(folder, pupil_id), find_pupil(folder, pupil_id)
    own_card, cursor = (standing.card, standing.cursor) if standing else ("", "")
    asked = Asked(pupil_id, card is None, cursor, random_id("t", 12), clock_ms())
    query = "SELECT id FROM arrivals WHERE pupil = ? ORDER BY number LIMIT ?"
    # Work whose time cannot be true waits for the school's clock.
    count = 0 if has_doubtful_times(folder, pupil_id) else IDS_IN_A_REQUEST
    while True:
        ids = folder.column(query, pupil_id, count)
        sync = {
            "version": VERSION,
            "card": own_card if card is None else card,
            "cursor": asked.cursor,
            "ticket": asked.ticket,
            "clock": asked.clock_ms,
            "more": standing.waiting > len(ids) if standing else bool(pupil),
            "preferences": preferences_of(folder, pupil) if pupil and standing else {},
        }
        raw = replace(work_among(folder, pupil_id, ids), sync=sync).as_file()
        if len(raw) <= LARGEST_REQUEST or count <= 1:
            return asked, raw
        count //= 2


def take_reply(folder: Folder, asked: Asked, text: str) -> Outcome:
    """One transaction, which is left out if another reply has overtaken this one."""
    reply = read_reply(text, asked.ticket)
    if reply is None:
        return Outcome()
    if isinstance(reply, Refusal):
        change = "UPDATE school_cards SET refusal = ?1 WHERE pupil = ?2 AND refusal <> ?1"
        if asked.has_own_card:
            folder.run(change, reply.value, asked.pupil)
        return Outcome(refusal=reply)
    with folder.writing():
        before = standing_of(folder, asked.pupil)
        if (before.cursor if before else "") != asked.cursor:
            return Outcome()
        if not 0 <= clock_ms() - asked.clock_ms <= CLOCK_TOLERANCE_MS // 2:
            return Outcome()  # The device slept meanwhile, so the reply's time is no longer true.
        set_clock(folder, reply.clock_ms)
        pupil_id = _take_pupil(folder, asked, reply)
        if reply.is_stale or not before or pupil_id != asked.pupil:
            list_all_work(folder, pupil_id)
        _take_work(folder, pupil_id, reply)
        _take_tasks(folder, pupil_id, reply)
        waits = folder.value("SELECT 1 FROM arrivals WHERE pupil = ?", pupil_id)
    return Outcome(pupil_id, asks_again=bool(waits) or reply.has_more or not reply.is_taken)


def _take_pupil(folder: Folder, asked: Asked, reply: Reply) -> str:
    """The child gets the school's id and settings. Players merged at school become one."""
    school = reply.pupil
    if reply.house_rules and house_rules(folder).get(reply.house_rules.id) != reply.house_rules:
        store_house_rules(folder, reply.house_rules)
    if not find_pupil(folder, school.id):
        folder.run("DELETE FROM other_ids WHERE id = ?", school.id)
        with editing_pupils(folder) as pupils:
            pupils[school.id] = replace(school, other_ids=())
    open_feed(folder, school.id)
    for other_id in {asked.pupil, *school.other_ids} - {school.id}:
        if find_pupil(folder, other_id):
            _absorb(folder, school.id, other_id)
    own = get_pupil(folder, school.id)
    decided = ("name", "picture", "level", "changed_switches", "rules", "coach", "check_time")
    wanted = replace(own, **{name: getattr(school, name) for name in decided})
    if wanted != own:
        with editing_pupils(folder) as pupils:
            pupils[own.id] = wanted
        # A new game makes the target automatic again, which is the school's doing and no choice.
        if own.target != pupils[own.id].target:
            folder.run("DELETE FROM chosen WHERE pupil = ? AND setting = 'target'", own.id)
    take_preferences(folder, own.id, reply.preferences, wins_ties=True)
    forget_links(folder, [own])
    card = own.id, reply.card, reply.cursor, json.dumps(reply.zone), ""
    folder.add("school_cards", [card], "REPLACE")
    return own.id


def _absorb(folder: Folder, kept_id: str, other_id: str) -> None:
    """The school's reply says what the two pupils' settings have become."""
    kept = get_pupil(folder, kept_id)
    chosen = folder.rows("SELECT * FROM chosen WHERE pupil = ?", kept_id)
    receive_work(folder, other_id, [])
    folder.run("UPDATE sign_ins SET pupil = ? WHERE pupil = ?", kept_id, other_id)
    absorb(folder, kept_id, other_id)
    store_pupils(folder, [kept])
    folder.run("DELETE FROM chosen WHERE pupil = ?", kept_id)
    folder.add("chosen", chosen)


def _take_work(folder: Folder, pupil_id: str, reply: Reply) -> None:
    """For one id, the school's row wins."""
    work, came = reply.work, ids_in(reply.work)
    if came or reply.gone:
        own = work_among(folder, pupil_id, came)
        same = {row.id for row in set(own.rows) & set(work.rows)}
        same |= {key for key, _ in own.games.items() & work.games.items()}
        with watching_the_jar(folder, pupil_id, reply.has_more):
            drop_work(folder, pupil_id, (came - same).union(reply.gone))
            add_answers(folder, pupil_id, [row for row in work.rows if row.id not in same])
            add_entries(folder, pupil_id, (work.games[key] for key in work.games.keys() - same))
    settled = json.dumps([*came, *reply.kept, *reply.gone])
    folder.run(f"DELETE FROM arrivals WHERE pupil = ? AND id {AMONG}", pupil_id, settled)


def _take_tasks(folder: Folder, pupil_id: str, reply: Reply) -> None:
    """A challenge that was begun here has used its go, though the school does not know it yet."""
    unsent = "SELECT challenge FROM games WHERE pupil = ?1 AND id IN"
    begun = set(folder.column(f"{unsent} (SELECT id FROM arrivals WHERE pupil = ?1)", pupil_id))
    in_play = "SELECT journal FROM open_games WHERE pupil = ? AND mode = 'challenge'"
    journals = map(replay, folder.column(in_play, pupil_id))
    begun |= {journal.setup.challenge for journal in journals if journal}
    receive_work(folder, pupil_id, reply.assignments)
    if reply.routine:
        receive_routine(folder, pupil_id, reply.routine)
    receive_challenges(folder, pupil_id, [one for one in reply.challenges if one.id not in begun])
