"""On a device: the school's clock and time zone, in place of its own."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta, timezone

from trainer_app.records.answers.history import add_answers
from trainer_app.records.games.finished_games import json_text
from trainer_app.records.games.work import AMONG, add_entries, drop_work
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import clock_ms, correction_ms
from trainer_app.records.sync.dating import true_times
from trainer_app.records.sync.feeds import watching_the_jar
from trainer_app.records.sync.message import CLOCK_TOLERANCE_MS, work_among


@contextmanager
def on_school_time(folder: Folder, pupil_id: str) -> Iterator[None]:
    """The clock is one for the whole device, and the time zone is that of this child's school."""
    correction = folder.value("SELECT correction_ms FROM school_clock") or 0
    clock, zone = correction_ms.set(correction_ms.get() + correction), times.zone.get()
    try:
        follow_school_zone(folder, pupil_id)
        yield
    finally:
        correction_ms.reset(clock)
        times.zone.set(zone)


def follow_school_zone(folder: Folder, pupil_id: str) -> None:
    if text := folder.value("SELECT zone FROM school_cards WHERE pupil = ?", pupil_id):
        offsets = json.loads(text)
        begun = [offset for start, offset in offsets if 1000 * start <= clock_ms()]
        zone = timezone(timedelta(seconds=begun[-1] if begun else offsets[0][1]))
        times.zone.set(lambda: zone)


def has_doubtful_times(folder: Folder, pupil_id: str) -> bool:
    """Whether the clock has jumped, as far as the device can tell alone."""
    stamps = list(_undated(folder, pupil_id).values())
    return true_times(stamps, _last_measured(folder), clock_ms(), 0) != stamps


def set_clock(folder: Folder, school_ms: int) -> None:
    """Take the school's time, and date again what a wrong clock has dated since it last came."""
    error, since = school_ms - clock_ms(), min(_last_measured(folder), school_ms)
    jump = error if abs(error) > CLOCK_TOLERANCE_MS else 0
    correction_ms.set(correction_ms.get() + error)
    for pupil_id in folder.column("SELECT pupil FROM school_cards"):
        stamps = _undated(folder, pupil_id)
        found = zip(stamps, true_times([*stamps.values()], since, school_ms, jump), strict=True)
        follow_school_zone(folder, pupil_id)
        if moved := {key: ms for key, ms in found if ms != stamps[key]}:
            with watching_the_jar(folder, pupil_id):
                _date_again(folder, pupil_id, moved)
    for pupil_id, setting, ms in folder.rows(
        "SELECT pupil, setting, ms FROM chosen WHERE NOT is_dated"
    ):
        [true_ms] = true_times([ms], since, school_ms, jump)
        folder.add("chosen", [(pupil_id, setting, true_ms, True)], "REPLACE")
    folder.run("UPDATE arrivals SET is_dated = 1 WHERE NOT is_dated")
    correction = (folder.value("SELECT correction_ms FROM school_clock") or 0) + error
    folder.run("DELETE FROM school_clock")
    folder.add("school_clock", [(correction, school_ms)])


def _last_measured(folder: Folder) -> int:
    return folder.value("SELECT measured_ms FROM school_clock") or 0


def _undated(folder: Folder, pupil_id: str) -> dict[str, int]:
    """By id and in the order in which it was done, the time that this device gave its work."""
    query = "SELECT id FROM arrivals WHERE pupil = ? AND NOT is_dated ORDER BY number"
    ids = folder.column(query, pupil_id)
    work = work_among(folder, pupil_id, ids)
    found = {row.id: row.time for row in work.rows}
    for key, text in work.games.items():
        found[key] = datetime.fromisoformat(json.loads(text)["time"])
    return {one: int(1000 * found[one].timestamp()) for one in ids if one in found}


def _date_again(folder: Folder, pupil_id: str, moved: dict[str, int]) -> None:
    when = {key: times.local(datetime.fromtimestamp(ms // 1000, UTC)) for key, ms in moved.items()}
    work = work_among(folder, pupil_id, moved)
    drop_work(folder, pupil_id, moved)
    folder.run(
        f"DELETE FROM arrivals WHERE pupil = ? AND id {AMONG}", pupil_id, json.dumps([*moved])
    )
    add_answers(folder, pupil_id, [row._replace(time=when[row.id]) for row in work.rows])
    tables = (
        json.loads(text) | {"time": when[key].isoformat()} for key, text in work.games.items()
    )
    add_entries(folder, pupil_id, map(json_text, tables))
