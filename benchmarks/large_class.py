"""A school's worth of simulated pupils, without playing every one's history."""

from dataclasses import replace

from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import answers_path
from trainer_app.records.games.finished_games import games_path
from trainer_app.records.school.pupils import all_pupils, editing_pupils, enrol
from trainer_app.records.storage.folder import Folder

MOST_HISTORIES = 60


def fill_with_copies(folder: Folder, pupils: int, answers: int) -> None:
    """The demo class. Past `MOST_HISTORIES`, each pupil has a copy of another's files."""
    fill_with_demo(folder, words_in("fr"), min(pupils, MOST_HISTORIES), answers)
    invented = all_pupils(folder)
    models = [invented[number % len(invented)] for number in range(pupils - len(invented))]
    twins = (replace(one, id="", name=f"Copy {number}") for number, one in enumerate(models))
    with editing_pupils(folder) as stored:
        added = enrol(stored, twins)
    for model, twin in zip(models, added, strict=True):
        for path_of in (answers_path, games_path):
            if content := folder.read_bytes(path_of(folder, model.id)):
                own = content.replace(model.id.encode(), twin.id.encode())
                folder.replace(path_of(folder, twin.id), own)
