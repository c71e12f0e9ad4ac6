"""Answers and a clock on a chosen day."""

from contextlib import contextmanager
from datetime import datetime, time

from trainer_app.records.answers.history import add_answers
from trainer_app.records.answers.rows import Row
from trainer_app.records.storage import ids, times


def ms_until(day, hour=17):
    return round((datetime.combine(day, time(hour, 1)) - datetime.now()).total_seconds() * 1000)  # noqa: DTZ005


@contextmanager
def on(day, hour=17):
    token, last = ids.correction_ms.set(ms_until(day, hour)), ids._last_ms
    ids._last_ms = 0
    try:
        yield
    finally:
        ids.correction_ms.reset(token)
        ids._last_ms = last


def answer(folder, pupil, day, count, hour=17, **cells):
    with on(day, hour):
        usual = "g1", "journey", "journey", "ce1", "box", "addition_facts", "", "", "4 + 3 = ?"
        row = Row("", times.now(), pupil.id, *usual, 7, 7, 1, 1, "", 0, 3000)._replace(**cells)
        add_answers(folder, pupil.id, [row._replace(id=ids.timed_id("a")) for _ in range(count)])
