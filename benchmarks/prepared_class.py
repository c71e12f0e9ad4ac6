"""A simulated class, with every folder and file that a command needs to work on it."""

import shutil
from pathlib import Path

from benchmarks.large_class import fill_with_copies, write_format_1
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.work import held_ids, move_work
from trainer_app.records.homework.goals import Goal, set_class_goal
from trainer_app.records.homework.holidays import pick_place
from trainer_app.records.homework.plans import start_plan, usual_plan
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.school.settings import read_settings
from trainer_app.records.spaces.accounts import add_account
from trainer_app.records.spaces.directory import open_directory
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.times import WEEK
from trainer_app.records.upkeep.backup import make_backup
from trainer_app.records.upkeep.kept_backups import keep_daily_backup

TEACHER, PASSWORD = "simulated", "a simulated teacher"
NEW_ANSWERS = 100


def prepare(place: Path, pupils: int, answers: int) -> None:
    """The class is in `whole`, and again in `format-1`, `behind`, `late` and a space of `root`."""
    fill_with_copies(folder := Folder(place / "whole"), pupils, answers, histories=6)
    folder.run("DELETE FROM settings")  # A simulated class takes no new pupil and no daily backup.
    everyone, today = all_pupils(folder), times.now().date()
    pick_place(folder, "FR-Zone A", today)
    set_class_goal(folder, everyone[0].class_name, Goal(4, 10), today - 20 * WEEK)
    start_plan(folder, everyone[0].class_name, usual_plan(read_settings(folder)))
    assign(folder, [pupil.id for pupil in everyone], [Task(2)], today + WEEK, today - WEEK)

    write_format_1(folder, place / "format-1")
    (place / "empty").mkdir()
    (place / "backup.zip").write_bytes(make_backup(folder))
    (place / "hand-ins").mkdir()
    for pupil in everyone:
        (place / "hand-ins" / f"{pupil.id}.txt").write_bytes(hand_in_file(folder, pupil))
    lines = "".join(f"Enfant {chr(65 + n // 26)}{chr(97 + n % 26)};CE1\n" for n in range(pupils))
    (place / "list.csv").write_text(f"Prénom;Niveau\n{lines}", "utf-8")
    for name, later in (("behind", 0), ("late", 50)):
        _remove_answers(Folder(shutil.copytree(folder.root, place / name)), later)
    directory = open_directory(place / "root", may_create=True)
    space = directory.place_of(add_account(directory, TEACHER, PASSWORD).space)
    shutil.rmtree(space)
    shutil.copytree(folder.root, space)
    keep_daily_backup(folder)


def _remove_answers(school: Folder, later: int) -> None:
    """Each pupil loses the answers just before their `later` last ones, for a file to bring."""
    for pupil in all_pupils(school):
        rows = read_answers(school, pupil.id)[::-1][later : later + NEW_ANSWERS]
        games = {row.game for row in rows}
        ids = [one for one in held_ids(school, pupil.id) if one.partition(".")[0] in games]
        with school.writing():
            move_work(school, pupil.id, None, [*ids, *(row.id for row in rows)])
            school.run("DELETE FROM taken")
