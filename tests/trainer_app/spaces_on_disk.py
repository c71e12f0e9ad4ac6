"""Spaces for tests, made without the wait for a password's hash."""

from contextlib import closing

from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import random_id


def new_space(directory):
    """It has one teacher, and Léa."""
    (root := directory.place_of(random_id("s", 9))).mkdir()
    with closing(Folder(root)) as folder:
        folder.add("teachers (id, password)", [(folder.space, "none")])
        directory.add("teachers", [(folder.space, folder.space, folder.space, "")])
        add_pupil(folder, Pupil("", "Léa", "CE1", coach=False))
    return folder


def fill(folder, share=1.0):
    """With a file that has a size, and takes no room."""
    (path := folder.root / "backups" / "large").parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.truncate(int(share * folder.size_limit))
    return path
