"""The file that a family sends to school. `hand_in.py` reads it there."""

from trainer_app.files import decode
from trainer_app.records.answers.answer_files import answers_path, read_answers
from trainer_app.records.answers.progress import progress_of
from trainer_app.records.answers.rows import HEADER, Answers
from trainer_app.records.games.finished_games import json_line, read_records
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage.folder import Folder

HAND_IN_FORMAT = 1


def hand_in_file(folder: Folder, pupil: Pupil) -> bytes:
    answers = folder.read_bytes(answers_path(folder, pupil.id))
    # A plain file goes as it is: the pocket edition does this while the child waits to play.
    if not answers.startswith(HEADER) or progress_of(folder, pupil.id).problems:
        answers = Answers(read_answers(folder, pupil.id).rows).encoded()
    return json_line(
        {
            "yams_hand_in": HAND_IN_FORMAT,
            "pupil": pupil.id,
            "name": pupil.name,
            "answers": decode(answers),
            "games": read_records(folder, pupil.id),
        }
    )
