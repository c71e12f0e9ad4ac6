"""The cards that sign children in."""

from collections.abc import Sequence
from math import ceil

import segno

from trainer_app.content import DATA
from trainer_app.language.translation import words_in
from trainer_app.printing.compiling import Document, Page, check_length
from trainer_app.records.school.access import links_of, picture_code
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import Folder

CARDS_ON_A_PAGE = 8


def qr_code(url: str) -> segno.QRCode:
    return segno.make_qr(url, error="m")


def cards(folder: Folder, pupils: Sequence[Pupil], url: str, set_up: SetUp) -> Document:
    check_length(ceil(len(pupils) / CARDS_ON_A_PAGE))
    settings, links = read_settings(folder), links_of(folder, [pupil.id for pupil in pupils])

    def card(pupil: Pupil) -> Page:
        code = picture_code(folder, pupil.id) if set_up is not SetUp.HOME else []
        return {
            "name": pupil.name,
            "class": pupil.class_name,
            "animal": picture(f"animals/{pupil.picture}"),
            "qr": qr_code(url + links[pupil.id]).svg_inline(border=0, omitsize=True),
            "link": url + links[pupil.id],
            "code": [picture(f"code/{name}") for name in code],
            "address": f"{url}/play" if set_up is SetUp.CLASSROOM else url + links[pupil.id],
            "note": words_in(pupil.language)("paper.card_note"),
        }

    words = words_in(settings.language)
    mark = words("board.simulated") if settings.simulated else ""
    pages = [
        {"page": "cards", "mark": mark, "cards": list(map(card, pupils[at : at + CARDS_ON_A_PAGE]))}
        for at in range(0, len(pupils), CARDS_ON_A_PAGE)
    ]
    return Document(words("file.cards"), settings.language, settings.paper, pages)


def picture(name: str) -> str:
    return (DATA / "pictures" / f"{name}.svg").read_text("utf-8")
