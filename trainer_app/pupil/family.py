"""What a family does in the pocket edition: open a link, hand in, back up, remove a player."""

from base64 import b64decode, b64encode

from exercises.messages import YamsError, quoted, say
from trainer_app.file_names import safe_file_name
from trainer_app.pupil.arriving import arrival_screen
from trainer_app.pupil.home.school_ties import has_link_from_school
from trainer_app.pupil.home.screens import home_screen, who_screen
from trainer_app.pupil.unspoken import told
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.answers.history import count_answers
from trainer_app.records.intake.sent import (
    downloaded_stamp,
    has_news,
    note_downloaded,
    note_sent,
    stamp_of,
)
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.sync.standing import standing_of
from trainer_app.spreadsheets.csv_files import fold

LARGEST_BACKUP = 20_000_000

# What a returning child does not need is imported on first use: a browser starts sooner.


def open_link(visit: Visit) -> View:
    from trainer_app.records.upkeep.same_child import take_link

    opened = take_link(visit.folder, visit.field("text", str))
    if opened.pupil_id:
        visit.sign_in(get_pupil(visit.folder, opened.pupil_id))
    return arrival_screen(visit, opened.message, is_for_all=not opened.pupil_id)


def hand_in_view(folder: Folder, pupil_id: str) -> View:
    is_news = has_news(folder, pupil_id)
    return {
        "stamp": stamp_of(folder, pupil_id),
        "hasNews": is_news,
        "hasSchool": has_link_from_school(folder, get_pupil(folder, pupil_id)),
        "downloaded": downloaded_stamp(folder, pupil_id) if is_news else "",
    }


def hand_in(visit: Visit) -> View:
    """The hand-in file is named `.txt`, since Chrome does not share `.json` files."""
    from trainer_app.records.intake.hand_in_file import hand_in_file

    pupil = visit.pupil
    name = f"{visit.words('file.hand_in')} {pupil.name} {times.now().date()}.txt"
    return {
        "name": safe_file_name(name),
        "text": hand_in_file(visit.folder, pupil).decode(),
        **hand_in_view(visit.folder, pupil.id),
    }


def mark_sent(visit: Visit) -> View:
    note_sent(visit.folder, visit.pupil.id, visit.field("stamp", str)[:40])
    return hand_in_view(visit.folder, visit.pupil.id)


def mark_downloaded(visit: Visit) -> View:
    note_downloaded(visit.folder, visit.pupil.id, visit.field("stamp", str)[:40])
    return hand_in_view(visit.folder, visit.pupil.id)


def save_backup(visit: Visit) -> View:
    from trainer_app.records.upkeep.backup import make_backup

    name = f"{visit.words('board.family.copy_name')} {times.now().date()}.zip"
    return {"name": safe_file_name(name), "base64": b64encode(make_backup(visit.folder)).decode()}


def load_backup(visit: Visit) -> View:
    from trainer_app.records.upkeep.joining import load_copy

    file = quoted(visit.field("name", str))
    try:
        raw = b64decode(visit.field("base64", str), validate=True)
    except ValueError as error:
        raise YamsError("error.not_a_backup", file=file) from error
    count = len(load_copy(visit.folder, raw, file))
    return arrival_screen(visit, say("board.family.loaded", count=count))


def removal_view(visit: Visit) -> View:
    """Say what removing the player on screen would erase."""
    pupil, words = visit.pupil, visit.words
    answers = count_answers(visit.folder, pupil.id)
    is_from_school = has_link_from_school(visit.folder, pupil)
    standing = standing_of(visit.folder, pupil.id)
    is_unsent = (
        standing.waiting if standing else is_from_school and has_news(visit.folder, pupil.id)
    )
    return {
        "lines": [
            words("removal.goes", name=pupil.name, count=answers),
            *([words("removal.not_sent")] if is_unsent else []),
            words("removal.stays"),
        ],
        "prompt": words("removal.type", word=words("removal.word")),
        "yes": words("removal.yes"),
        "no": words("removal.no"),
    }


def remove_player(visit: Visit) -> View:
    """A word must be typed, so that no child does it by tapping around."""
    from trainer_app.records.upkeep.erasing import erase_pupils

    pupil, words = visit.pupil, visit.words
    if fold(visit.field("typed", str)) != fold(word := words("removal.word")):
        raise YamsError("error.removal_not_confirmed", word=word)
    erase_pupils(visit.folder, [pupil.id], may_return=True)
    return who_screen(visit, words) | told("notice", say("removal.done", name=pupil.name), words)


def first_screen(visit: Visit) -> View:
    pupil = visit.find_pupil()
    return home_screen(visit, pupil) if pupil else who_screen(visit, visit.host.words)
