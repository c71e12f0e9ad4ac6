"""The files that a parent can save, always those of the child who is signed in."""

import secrets

from exercises.messages import YamsError
from trainer_app.printing.worksheets import BY_NEED, Order, document_of, sheets_for
from trainer_app.pupil.visit import Visit
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times


def make_file(visit: Visit, file: str) -> tuple[str, bytes]:
    pupil, folder, words = visit.pupil, visit.folder, visit.words
    if file == "hand-in.json":
        name = f"{words('file.hand_in')} {pupil.name} {times.now().date()}.json"
        return name, hand_in_file(folder, pupil)
    if file != "sheets.pdf":
        raise YamsError("error.bad_request")
    order = Order(secrets.randbits(48), BY_NEED, paper=read_settings(folder).paper)
    document = document_of(sheets_for(folder, [pupil], order), with_key=True, folder=folder)
    return f"{words('file.sheets')} {pupil.name}.pdf", document.pdf()
