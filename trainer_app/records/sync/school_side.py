"""The school's end of a sync: it takes the child's own work, and says what the device lacks."""

import json
import re
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache

from exercises.messages import YamsError
from trainer_app.records.answers.rows import PAPER
from trainer_app.records.games.finished_games import DAMAGE, small_number
from trainer_app.records.games.work import add_work, ids_among
from trainer_app.records.games.work_done import DAYS_SHOWN_LATE
from trainer_app.records.homework.routines import routine_part
from trainer_app.records.intake.hand_in_file import Delivery, read_hand_in
from trainer_app.records.links.making import challenge_part, pupil_part, rules_part, work_part
from trainer_app.records.links.packing import Table
from trainer_app.records.school.access import pupil_of_link
from trainer_app.records.school.assignments import assignments_of
from trainer_app.records.school.challenges import challenges_of
from trainer_app.records.school.pupils import Pupil, find_pupil, get_pupil
from trainer_app.records.school.rule_sets import house_rules
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import clock_ms, digest
from trainer_app.records.sync.feeds import note_synced, open_feed, watching_the_jar
from trainer_app.records.sync.message import CLOCK_TOLERANCE_MS, VERSION, ids_in, work_among
from trainer_app.records.sync.preferences import (
    Preferences,
    preferences_of,
    read_preferences,
    take_preferences,
)

IDS_IN_A_REPLY = 1000
MOST_IDS_IN_A_REQUEST = 1000
_CURSOR = re.compile(r"([0-9]{1,18}) ([0-9]{1,18}) (-?[0-9]{1,19})")
_ID = re.compile(r"[A-Za-z][\w.-]{0,63}", re.ASCII)


@dataclass(frozen=True)
class Request:
    work: Delivery
    card: str
    cursor: str
    ticket: str
    clock_ms: int
    # Whether the device has work that is not in this request.
    has_more: bool
    preferences: Preferences


def read_request(raw: bytes) -> Request:
    """From any release: a field that this one does not know is passed over."""
    try:
        work = read_hand_in(raw, "sync")
        work, sync = replace(work, rows=list(work.rows)), work.sync
        if len(work.rows) + len(work.games) > MOST_IDS_IN_A_REQUEST or sync["version"] < 1:
            raise ValueError(len(raw))
        card, cursor, ticket = (
            sync[name].encode().decode() for name in ("card", "cursor", "ticket")
        )
        clock, preferences = small_number(sync["clock"]), read_preferences(sync["preferences"])
        return Request(work, card, cursor, ticket[:64], clock, bool(sync["more"]), preferences)
    except DAMAGE as error:
        raise YamsError("error.bad_request") from error


def holder_of(folder: Folder, card: str) -> Pupil | None:
    return find_pupil(folder, pupil_of_link(folder, card) or "")


def scanner_of(folder: Folder, cookie: str) -> Pupil | None:
    """The pupil who is signed in at this browser, unless it is one of a class's tablets."""
    query = "SELECT pupil FROM sign_ins WHERE digest = ? AND tablet IS NULL"
    return find_pupil(folder, folder.value(query, digest(cookie)) or "")


def answer(folder: Folder, pupil_id: str, request: Request) -> bytes:
    """One transaction. The same request may come again, or late, and then changes nothing."""
    with folder.writing():
        pupil = get_pupil(folder, pupil_id)
        open_feed(folder, pupil.id)
        seen = _seen(folder, pupil.id, request.cursor)
        # A device that is wrong about the time or the child learns that first, and asks again.
        is_taken = (
            request.work.sender in (pupil.id, *pupil.other_ids)
            and abs(request.clock_ms - clock_ms()) <= CLOCK_TOLERANCE_MS
        )
        sent = ids_in(request.work) if is_taken else set()
        held_before = ids_among(folder, pupil.id, sent)
        if is_taken:
            _take(folder, pupil.id, request)
            if seen is not None and not request.has_more:
                note_synced(folder, pupil.id)
        kept = ids_among(folder, pupil.id, sent)
        page, cursor, has_more = _page_after(folder, pupil.id, seen or 0)
        page -= kept - held_before
        work = work_among(folder, pupil.id, page)
        sync = {
            "version": VERSION,
            "ticket": request.ticket,
            "card": request.card,
            "taken": is_taken,
            "kept": sorted(kept),
            "gone": sorted((sent - kept) | (page - ids_in(work))),
            "cursor": cursor,
            "stale": seen is None,
            "more": has_more,
            **_decisions(folder, get_pupil(folder, pupil.id)),
        }
    return replace(work, sync=sync | {"clock": clock_ms()}).as_file()


def _take(folder: Folder, pupil_id: str, request: Request) -> None:
    """Marks on paper and gifts of stars are the school's to give."""
    work = request.work
    rows = [
        row
        for row in work.rows
        if row.pupil == work.sender and row.mode != PAPER and _ID.fullmatch(row.id)
    ]
    tables = {key: json.loads(text) for key, text in work.games.items() if _ID.fullmatch(key)}
    own = {
        key: work.games[key]
        for key, table in tables.items()
        if table["mode"] != PAPER
        and not table.get("gift")
        and not _is_known_game(folder, pupil_id, table["id"])
    }
    has_bought = any(tables[key].get("bought") for key in own)
    with watching_the_jar(folder, pupil_id) if has_bought else nullcontext():
        add_work(folder, pupil_id, rows, own)
    now = clock_ms()
    chosen = {name: (value, min(ms, now)) for name, (value, ms) in request.preferences.items()}
    take_preferences(folder, pupil_id, chosen, wins_ties=False)


def _is_known_game(folder: Folder, pupil_id: str, game_id: object) -> bool:
    """A record that a device has dated again has another key, and is still the same game."""
    query = "SELECT 1 FROM {} WHERE pupil = ? AND id > ? AND id < ?"
    keys = pupil_id, f"{game_id}.", f"{game_id}/"
    return any(folder.value(query.format(table), *keys) for table in ("games", "taken"))


def _seen(folder: Folder, pupil_id: str, cursor: str) -> int | None:
    """The last arrival that the device has. None if the records have been put back since."""
    found = _CURSOR.fullmatch(cursor or "0 0 0")
    if not found:
        return None
    seen, last, mark = map(int, found.groups())
    query = "SELECT mark FROM arrivals WHERE number = ? AND pupil = ?"
    return seen if not last or folder.value(query, last, pupil_id) == mark else None


def _page_after(folder: Folder, pupil_id: str, seen: int) -> tuple[set[str], str, bool]:
    """The next ids, their cursor, and whether more follow. A cursor also names the last arrival."""
    theirs = "FROM arrivals WHERE pupil = ? AND number > ? ORDER BY number"
    page = folder.rows(f"SELECT number, id {theirs} LIMIT ?", pupil_id, seen, IDS_IN_A_REPLY)
    latest = folder.rows(f"SELECT number, mark {theirs} DESC LIMIT 1", pupil_id, 0)
    (last, mark), seen = latest[0] if latest else (0, 0), page[-1][0] if page else seen
    return {one for _, one in page}, f"{seen} {last} {mark}", seen < last


def _decisions(folder: Folder, pupil: Pupil) -> Table:
    today, rules = times.now().date(), house_rules(folder).get(pupil.rules)
    work = assignments_of(folder, pupil.id, today - timedelta(DAYS_SHOWN_LATE))
    challenges = challenges_of(folder, {pupil.id}, only_waiting=True)
    return {
        "child": pupil_part(pupil) | (rules_part(rules) if rules else {}),
        "other_ids": pupil.other_ids,
        "preferences": preferences_of(folder, pupil),
        "work": list(map(work_part, work)),
        "challenges": list(map(challenge_part, challenges)),
        "routine": routine_part(folder, pupil, today),
        "zone": _offsets(times.zone.get()(), today),
    }


@lru_cache(maxsize=64)
def _offsets(zone: tzinfo | None, today: date) -> list[tuple[int, int]]:
    """For a year, from which second each offset from UTC holds: a device has no table of zones."""
    start = datetime(today.year, today.month, today.day, tzinfo=UTC) - timedelta(days=1)
    found: list[tuple[int, int]] = []
    for hour in range(366 * 24):
        time = (start + timedelta(hours=hour)).astimezone(zone)
        offset = int((time.utcoffset() or timedelta()).total_seconds())
        if not found or found[-1][1] != offset:
            found.append((int(time.timestamp()), offset))
    return found
