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
        part.rows += [row] if row else []
        part.has_ended |= row is None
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
        work = Delivery("", pupil_id, "", rows, dict(folder.rows(query, pupil_id, ended)))
        if not _ids(work) or not _ids(work) <= held_ids(folder, pupil_id):
            raise YamsError("error.changed_meanwhile")
        move_work(folder, pupil_id, heir, _ids(work), sender="")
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
        found = next(
            (one for one in corrections_of(folder, pupil_id) if one.id == correction_id), None
        )
        if found is None:
            raise YamsError("error.changed_meanwhile")
        ids = _ids(found.work)
        if found.heir:
            if not ids <= held_ids(folder, found.heir):
                raise YamsError("error.moved_again", name=get_pupil(folder, found.heir).name)
            move_work(folder, found.heir, pupil_id, ids)
        else:
            folder.run(
                f"DELETE FROM taken WHERE pupil = ? AND id {AMONG}", pupil_id, json.dumps([*ids])
            )
            add_work(folder, pupil_id, found.work.rows, found.work.games)
        folder.run("DELETE FROM corrections WHERE id = ?", correction_id)


def forget_old_corrections(folder: Folder) -> None:
    """Only the ids of what was taken then stay."""
    oldest = str(times.now().date() - timedelta(DAYS_TO_UNDO))
    if folder.value("SELECT 1 FROM corrections WHERE day < ?", oldest):
        folder.run("DELETE FROM corrections WHERE day < ?", oldest)


def _ids(work: Delivery) -> set[str]:
    return {*(row.id for row in work.rows), *work.games}
