"""What format 1 had given stays, though today's rule would not give it."""

from datetime import datetime, timedelta

from tests.trainer_app.records.answers.test_progress import invented
from trainer_app.pupil.rewards.earned import Earned
from trainer_app.records.answers.history import add_answers
from trainer_app.records.answers.log import log_lines, log_name
from trainer_app.records.answers.rows import HEADER
from trainer_app.records.games.choices import choice_tables
from trainer_app.records.intake.format_1 import read_format_1
from trainer_app.records.school.pupils import PUPILS_FILE, Pupil, add_pupil


def files_after(folder, days, questions, kind="drill"):
    pupil = add_pupil(folder, Pupil("", "Léa", level="ce2"))
    asked = [(day, a, b) for day in range(days) for a, b in questions]
    right = {"correct": 1, "attempt": 1, "help": 0, "ms": 3000, "error": "", "mode": "practice"}
    rows = [
        row._replace(
            **right,
            time=datetime(2026, 9, 1 + day, 10).astimezone() + timedelta(seconds=number),
            question=f"{a} × {b} = ?",
            skill="multiplication_facts",
            kind=kind,
            answer=a * b,
            expected=a * b,
        )
        for number, (row, (day, a, b)) in enumerate(
            zip(invented(pupil.id, range(len(asked))), asked, strict=True)
        )
    ]
    add_answers(folder, pupil.id, rows)
    listing, log = f"id,name,level\n{pupil.id},Léa,ce2\n", HEADER + log_lines(folder, pupil.id)
    return pupil, {PUPILS_FILE: listing.encode, log_name(pupil.id): lambda: log}


def tables_won(folder, pupil):
    earned = Earned(folder, pupil)
    return {one.goal for one in earned.stickers if one.page == "tables" and earned.has(one)}


def test_the_nine_stickers_that_one_table_had_given_stay(folder):
    pupil, files = files_after(folder, 12, [(7, n) for n in range(1, 11)])
    upgraded = read_format_1(files)
    assert tables_won(upgraded, pupil) == {f"table_{n}" for n in range(2, 11)}
    assert choice_tables(upgraded, pupil.id) == choice_tables(read_format_1(files), pupil.id)
    assert tables_won(folder, pupil) == {"table_7"}
    assert not choice_tables(read_format_1(files, is_repair=True), pupil.id)


def test_a_dice_colour_that_repeats_had_given_can_still_be_worn(folder):
    pupil, files = files_after(folder, 6, [(2, n) for n in range(1, 11)], "again")
    shop = Earned(read_format_1(files), pupil).shop
    assert shop.standing.facts == 0
    assert shop.wear("night", 1).worn == {"dice": "night"}
