"""The files that a parent can save. The route has found which child is signed in."""

import secrets

from exercises.messages import YamsError
from trainer_app.language.translation import words_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder


def make_file(folder: Folder, pupil: Pupil, file: str) -> tuple[str, bytes]:
    words = words_in(pupil.language)
    if file == "hand-in.json":
        name = f"{words('file.hand_in')} {pupil.name} {times.now().date()}.json"
        return name, hand_in_file(folder, pupil)
    if file != "sheets.pdf":
        raise YamsError("error.bad_request")
    # This loads Typst, which only a worker needs.
    from trainer_app.printing.worksheets import BY_NEED, Order, document_of, sheets_for

    order = Order(secrets.randbits(48), BY_NEED, paper=read_settings(folder).paper)
    document = document_of(sheets_for(folder, [pupil], order), with_key=True, folder=folder)
    return f"{words('file.sheets')} {pupil.name}.pdf", document.pdf()
