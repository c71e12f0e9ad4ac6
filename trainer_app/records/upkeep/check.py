"""Read the whole folder and list what is wrong with it. Nothing is changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from exercises.messages import Message, YamsError, say
from trainer_app.records.answers.answer_files import read_answers
from trainer_app.records.answers.progress import clock_problems
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.journal import DamagedJournalError, replay
from trainer_app.records.games.open_games import ENDED, OPEN
from trainer_app.records.school.access import SECRETS_FILE
from trainer_app.records.school.assignments import all_assignments
from trainer_app.records.school.batches import all_batches
from trainer_app.records.school.challenges import challenges_of
from trainer_app.records.school.grades import all_decisions
from trainer_app.records.school.groups import all_groups
from trainer_app.records.school.pupils import Pupil, read_pupils_file
from trainer_app.records.school.rule_sets import house_rule_files, read_house_rules
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.set_aside import SET_ASIDE
from trainer_app.records.upkeep.missing import conflicted_copies, find_missing, lost_pupils


def find_problems(folder: Folder) -> list[Message]:
    problems: list[Message] = []

    @contextmanager
    def noting() -> Iterator[None]:
        try:
            yield
        except YamsError as error:
            problems.append(error.message)

    answer_files = sorted(folder.root.glob("answers/*.csv"))
    game_files = sorted(folder.root.glob("games/*.jsonl"))
    pupils: list[Pupil] = []
    with noting():
        file = read_pupils_file(folder)
        problems += file.problems
        pupils = list(file.pupils.values())
        explained = {path.stem for _, path in conflicted_copies(folder, file.pupils)}
        explained |= file.pupils.keys() | lost_pupils(folder).keys()
        problems += [
            say("problem.no_pupil", file=folder.name_of(path))
            for path in answer_files + game_files
            if path.stem not in explained
        ]
        challenges_of(folder, set(file.pupils))
    problems += find_missing(folder, pupils)
    for path in answer_files:
        with noting():
            answers = read_answers(folder, path.stem)
            days = (row.time.toordinal() for row in answers.rows)
            problems += answers.problems + clock_problems(folder, path.stem, days)
    for path in game_files:
        with noting():
            problems += read_games(folder, path.stem).problems
    with noting():
        problems += _journal_problems(folder)
    for path in house_rule_files(folder):
        with noting():
            read_house_rules(folder, path)
    with noting():
        read_settings(folder)
    with noting():
        all_assignments(folder)
    with noting():
        all_groups(folder)
    with noting():
        all_batches(folder)
    with noting():
        all_decisions(folder)
    with noting():
        folder.read_json(SECRETS_FILE)
    return problems + [
        say("problem.set_aside", file=folder.name_of(path))
        for path in sorted(folder.root.glob(f"{SET_ASIDE}/*.csv"))
    ]


def _journal_problems(folder: Folder) -> Iterator[Message]:
    for path in sorted(p for place in (OPEN, ENDED) for p in folder.root.glob(f"{place}/*.jsonl")):
        raw = folder.read_bytes(path)
        try:
            replay(raw)
        except DamagedJournalError as error:
            if path.exists():  # A running server may have just ended the game.
                yield say("problem.bad_line", file=folder.name_of(path), line=error.args[0])
