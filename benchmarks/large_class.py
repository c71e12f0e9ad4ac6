"""A school's worth of simulated pupils, without playing every one's history."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import add_answers, read_answers
from trainer_app.records.games.finished_games import add_records, record_texts
from trainer_app.records.school.pupils import all_pupils, editing_pupils, enrol
from trainer_app.records.storage.folder import FORMAT_FILE, Folder

MOST_HISTORIES = 60


def fill_with_copies(
    folder: Folder, pupils: int, answers: int, histories: int = MOST_HISTORIES
) -> None:
    """The demo class. Past `histories`, each pupil has another's work, under ids of their own."""
    fill_with_demo(folder, words_in("fr"), min(pupils, histories), answers)
    invented = all_pupils(folder)
    models = [invented[number % len(invented)] for number in range(pupils - len(invented))]
    twins = (replace(one, id="", name=f"Copy {number}") for number, one in enumerate(models))
    with editing_pupils(folder) as stored:
        added = enrol(stored, twins)
    for model, twin in zip(models, added, strict=True):

        def own(timed_id: str, ending: str = twin.id[1:]) -> str:
            return timed_id[: -len(ending)] + ending

        rows = read_answers(folder, model.id)
        records = map(json.loads, record_texts(folder, model.id).values())
        with folder.writing():
            add_answers(folder, twin.id, [r._replace(id=own(r.id), game=own(r.game)) for r in rows])
            add_records(folder, twin.id, [one | {"id": own(one["id"])} for one in records])


def write_format_1(folder: Folder, root: Path) -> None:
    """The same pupils, answers and games, as the files of format 1."""
    shutil.copytree(folder.root / "answers", root / "answers")
    shutil.copy(folder.root / "pupils.csv", root)
    (root / FORMAT_FILE).write_text('{"format": 1}')
    (root / "games").mkdir()
    for pupil in all_pupils(folder):
        lines = "".join(f"{text}\n" for text in record_texts(folder, pupil.id).values())
        (root / "games" / f"{pupil.id}.jsonl").write_text(lines, "utf-8")
