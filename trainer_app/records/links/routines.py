"""At home, each child follows the routine and the methods of the newer of their two links."""

from trainer_app.records.homework.routines import receive_routine
from trainer_app.records.links.contents import ChildLink, HomeworkLink, tags_of
from trainer_app.records.links.kept import is_newer, latest_for, pupils_tagged
from trainer_app.records.school.pupils import save_pupil
from trainer_app.records.storage.folder import Folder


def follow_routines(folder: Folder, tags: set[str]) -> None:
    """For the children of the link that has just been kept."""
    for pupil in pupils_tagged(folder, tags):
        own, shared = latest_for(folder, pupil, ChildLink), latest_for(folder, pupil, HomeworkLink)
        routine = own.routine if own else None
        if shared and (not routine or is_newer(shared, own)):
            routine = next(filter(None, map(shared.routines.get, tags_of(pupil))), routine)
        if routine:
            receive_routine(folder, pupil.id, routine)
        methods = own.pupil.methods if own else pupil.methods
        if shared and is_newer(shared, own):
            methods = shared.methods
        if methods != pupil.methods:
            save_pupil(folder, pupil.with_methods(methods))
