"""The teacher's corrections: removing a sitting or giving it to another pupil, and undoing that."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

from exercises.messages import YamsError
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.rows import PAPER, Row
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.work import AMONG, add_work, held_ids, move_work
from trainer_app.records.intake.hand_in_file import Delivery, unpacked_delivery
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import timed_id

# A longer pause between two answers begins another sitting.
BREAK = timedelta(minutes=10)
DAYS_TO_UNDO = 30


@dataclass
class Part:
    """What a pupil played of one game or round, in one sitting."""

    game_id: str
    start: datetime
    rows: list[Row] = field(default_factory=list)
    # The game's record goes with the part in which it ended.
    has_ended: bool = False


class Correction(NamedTuple):
    id: str
    # None for a sitting that was removed.
    heir: str | None
    day: date
    work: Delivery


def sittings_of(folder: Folder, pupil_id: str) -> list[list[Part]]:
    """The latest first. A marked sheet is no sitting: it is corrected by marking it again."""
    moments = [
        (row.time, row.game, row) for row in read_answers(folder, pupil_id) if row.mode != PAPER
    ]
    ends = [
        (game.time, game.id, None) for game in read_games(folder, pupil_id) if game.mode != PAPER
    ]
    sittings: list[dict[str, Part]] = []
    last = None
    for time, game_id, row in sorted([*moments, *ends], key=lambda moment: moment[0]):
        if last is None or time - last > BREAK:
            sittings.append({})
        part, last = sittings[-1].setdefault(game_id, Part(game_id, time)), time
        if row:
            part.rows.append(row)
        else:
            part.has_ended = True
    return [list(parts.values()) for parts in reversed(sittings)]


def correct(
    folder: Folder, pupil_id: str, parts: Collection[Part], heir: str | None = None
) -> None:
    """Give these parts to `heir` or, with none, remove them. No file brings them back."""
    rows = [row for part in parts for row in part.rows]
    ended = json.dumps([part.game_id for part in parts if part.has_ended])
    with folder.writing():
        if get_pupil(folder, pupil_id).id == (heir and get_pupil(folder, heir).id):
            raise YamsError("error.same_pupil")
        query = f"SELECT id, record FROM games WHERE pupil = ? AND game {AMONG}"
        games = dict(folder.rows(query, pupil_id, ended))
        ids = {*(row.id for row in rows), *games}
        if not ids or not ids <= held_ids(folder, pupil_id):
            raise YamsError("error.changed_meanwhile")
        # The sender is kept, so that after an undo the sitting moves with its family's match.
        query = f"SELECT DISTINCT sender FROM answers WHERE pupil = ? AND id {AMONG}"
        senders = folder.column(query, pupil_id, json.dumps([*ids]))
        unsigned = [row._replace(pupil="") for row in rows]
        work = Delivery("", senders[0] if len(senders) == 1 else "", "", unsigned, games)
        move_work(folder, pupil_id, heir, ids, sender="")
        made = timed_id("k"), pupil_id, heir, str(times.now().date()), work.packed()
        folder.add("corrections", [made])


def corrections_of(folder: Folder, pupil_id: str) -> list[Correction]:
    """Those that can still be undone, the latest first."""
    query = "SELECT id, heir, day, work FROM corrections WHERE pupil = ? ORDER BY id DESC"
    return [
        Correction(key, heir, date.fromisoformat(day), unpacked_delivery(work, key))
        for key, heir, day, work in folder.rows(query, pupil_id)
    ]


def undo(folder: Folder, pupil_id: str, correction_id: str) -> None:
    with folder.writing():
        found = {one.id: one for one in corrections_of(folder, pupil_id)}.get(correction_id)
        if found is None:
            raise YamsError("error.changed_meanwhile")
        work = found.work
        ids = {*(row.id for row in work.rows), *work.games}
        listed = json.dumps([*ids])
        if found.heir:
            if not ids <= held_ids(folder, found.heir):
                raise YamsError("error.moved_again", name=get_pupil(folder, found.heir).name)
            move_work(folder, found.heir, pupil_id, ids, work.sender)
        else:
            has_some = f"SELECT 1 FROM answers WHERE pupil = p.id AND id {AMONG}"
            query = f"SELECT name FROM pupils p WHERE id <> ? AND EXISTS ({has_some})"
            if holder := folder.value(query, pupil_id, listed):
                raise YamsError("error.sitting_elsewhere", name=holder)
            folder.run(f"DELETE FROM taken WHERE pupil = ? AND id {AMONG}", pupil_id, listed)
            add_work(folder, pupil_id, work.rows, work.games, work.sender)
        folder.run("DELETE FROM corrections WHERE id = ?", correction_id)


def forget_old_corrections(folder: Folder) -> None:
    """Only the ids of what was taken then stay."""
    oldest = str(times.now().date() - timedelta(DAYS_TO_UNDO))
    if folder.value("SELECT 1 FROM corrections WHERE day < ?", oldest):
        folder.run("DELETE FROM corrections WHERE day < ?", oldest)
