"""How many questions each pupil was asked, and got right at once."""

import pandas as pd

from exercises.messages import Message
from trainer_app.records.answers import read_answers
from trainer_app.records.folder import Folder, StorageError
from trainer_app.records.pupils import all_pupils, read_pupils_file


def question_counts(folder: Folder) -> tuple[pd.DataFrame, list[Message]]:
    """One row for each pupil, and the problems met in the files."""
    rows, problems = [], list(read_pupils_file(folder).problems)
    for pupil in all_pupils(folder):
        first_tries = []
        try:
            answers = read_answers(folder, pupil.id)
            problems += answers.problems
            first_tries = [row.correct for row in answers.rows if row.attempt == 1]
        except StorageError as error:
            problems.append(error.message)
        rows.append((pupil.id, pupil.name, len(first_tries), sum(first_tries)))
    return pd.DataFrame(rows, columns=["id", "name", "questions", "right_first_try"]), problems
