"""Each job that changes records, on one simulated class."""

import shutil
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from exercises.rewards.choices import Choice
from exercises.worksheets.marks import Marks
from exercises.worksheets.recipe import Recipe
from trainer_app.content import levels, shipped_rules
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.games.choices import add_choice
from trainer_app.records.games.marked_sheets import mark_sheet
from trainer_app.records.intake.hand_in import read_deliveries, take_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school.password import set_password
from trainer_app.records.school.pupils import Pupil, all_pupils, store_pupils
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage.folder import STORE_FILE, Folder
from trainer_app.records.upkeep import sittings
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.joining import join_backup
from trainer_app.records.upkeep.kept_backups import keep_daily_backup
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year
from trainer_app.records.upkeep.repair import repair
from trainer_app.records.upkeep.restoring import restore_backup
from trainer_app.rosters.enrolment import carry_out, plan_import
from trainer_app.rosters.entries import read_entries
from trainer_app.rosters.sheets import read_sheets

PASSWORD = "simulated password"
OLD_FOLDER = Path(__file__).parents[2] / "tests/fixtures/format-1-whole/school"


class School(NamedTuple):
    """A folder to copy, three of its pupils, and what comes to it from outside."""

    root: Path
    first: Pupil
    second: Pupil
    third: Pupil
    hand_in: bytes
    colleagues_backup: bytes
    sitting: list[sittings.Part]


class Job(NamedTuple):
    run: Callable[[Folder, School], object]
    prepare: Callable[[Folder, School], object] = lambda *_: None
    erases_first_pupil: bool = False


def make_school(place: Path) -> School:
    folder, other = _class(place / "school", 4), _class(place / "colleague", 2)
    set_password(folder, PASSWORD)
    keep_daily_backup(folder)
    first, second, third = all_pupils(folder)[:3]
    from_outside = hand_in_file(other, all_pupils(other)[0]), make_backup(other)
    sitting = sittings.sittings_of(folder, first.id)[1]
    folder.close()
    other.close()
    return School(folder.root, first, second, third, *from_outside, sitting)


def _class(root: Path, pupils: int) -> Folder:
    fill_with_demo(folder := Folder(root), words_in("en"), pupils, 200)
    change_settings(folder, simulated=False)
    for number, pupil in enumerate(all_pupils(folder)):
        store_pupils(folder, [replace(pupil, name=f"Simulated {root.name} {number}", level="ce1")])
        add_choice(folder, pupil.id, Choice(0, "pirate_hat", 30))
    return folder


def _import(folder: Folder, _: School) -> None:
    names = "".join(f"Newcomer {letter};CE1\n" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY")
    entries = read_entries(read_sheets(f"name;level\n{names}".encode(), "list.csv"), "list.csv")
    with folder.writing():
        carry_out(folder, plan_import(entries, all_pupils(folder), "en", whole_list=entries), False)


def _hand_in(folder: Folder, school: School, pupil: Pupil | None = None) -> None:
    [delivery] = read_deliveries(school.hand_in, "hand-in.txt")
    take_in(folder, delivery, (pupil or school.first).id, is_chosen=True)


def _new_year(folder: Folder, school: School) -> None:
    plan = plan_new_year(all_pupils(folder), [school.first.id], [], {})
    begin_new_year(folder, plan, date(2027, 8, 20))


def _mark(folder: Folder, school: School, wrong: int = 2) -> None:
    recipe = Recipe("facts", levels()["ce1"], shipped_rules()["yams"], "en", seed=1)
    mark_sheet(folder, school.first.id, recipe, Marks(frozenset({wrong}), frozenset(), {}))


def _give_sitting(folder: Folder, school: School) -> None:
    sittings.correct(folder, school.first.id, school.sitting, school.second.id)


def _remove_sitting(folder: Folder, school: School) -> None:
    sittings.correct(folder, school.first.id, school.sitting)


def _undo(folder: Folder, school: School) -> None:
    for correction in sittings.corrections_of(folder, school.first.id):
        sittings.undo(folder, school.first.id, correction.id)


def _put_old_folder(folder: Folder, _: School) -> None:
    shutil.rmtree(folder.root)
    shutil.copytree(OLD_FOLDER, folder.root)


def _cut_store(folder: Folder, school: School) -> None:
    _hand_in(folder, school)  # The backup lacks these answers.
    folder.close()
    store = folder.root / STORE_FILE
    store.write_bytes(store.read_bytes()[:50_000])


JOBS = {
    "pupil import": Job(_import),
    "pupil merge": Job(lambda folder, s: merge_pupils(folder, s.second.id, s.first.id)),
    "hand-in": Job(_hand_in),
    "move of a match": Job(lambda folder, s: _hand_in(folder, s, s.third), _hand_in),
    "erasure": Job(lambda folder, s: erase_pupils(folder, [s.first.id]), erases_first_pupil=True),
    "new year": Job(_new_year, erases_first_pupil=True),
    "restore": Job(lambda folder, s: restore_backup(folder, read_backup(s.colleagues_backup, ""))),
    "restore --add": Job(
        lambda folder, s: join_backup(folder, read_backup(s.colleagues_backup, ""))
    ),
    "marking": Job(_mark),
    "marking again": Job(lambda folder, school: _mark(folder, school, wrong=3), _mark),
    "giving a sitting": Job(_give_sitting),
    "removing a sitting": Job(_remove_sitting),
    "undoing a gift": Job(_undo, _give_sitting),
    "undoing a removal": Job(_undo, _remove_sitting),
    # Opening the folder does this one.
    "upgrade": Job(lambda *_: None, _put_old_folder),
    "repair": Job(lambda folder, _: repair(folder), _cut_store),
}
