"""Whether a page that shows some pupils' work is still true."""

import json

from trainer_app.records.games.work import AMONG
from trainer_app.records.school.assignments import all_assignments
from trainer_app.records.school.challenges import challenges_of
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage.folder import Folder


def stamp_of_class(folder: Folder, pupil_ids: list[str]) -> int:
    """It changes when one of them has played, or when the pupils or the work have changed."""
    last = "SELECT max(id) FROM answers WHERE pupil = h.pupil"
    played = folder.rows(
        f"SELECT *, ({last}) FROM histories h WHERE pupil {AMONG}", json.dumps(pupil_ids)
    )
    lists = all_pupils(folder), all_assignments(folder), challenges_of(folder, set(pupil_ids))
    return hash(repr((played, lists)))
