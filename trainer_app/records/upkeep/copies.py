"""Adding a backup from a family's other device to this one. Nothing here is lost by it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from exercises.messages import YamsError
from exercises.play.activities import Mode
from trainer_app.records.answers.answer_files import add_missing, add_to_their_files, read_answers
from trainer_app.records.games.finished_games import add_records, read_games, read_records
from trainer_app.records.games.journal import DamagedJournalError, Journal, readable_rows, replay
from trainer_app.records.games.open_games import OPEN, OpenGames
from trainer_app.records.links.kept import kept_links
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.challenges import close_challenge
from trainer_app.records.school.pupils import (
    Pupil,
    all_pupils,
    editing_pupils,
    find_pupil,
    read_pupils_file,
)
from trainer_app.records.school.rule_sets import house_rule_files
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import unpack

LARGEST_UNPACKED_MB = 100


def load_copy(folder: Folder, raw: bytes, file: str) -> list[Pupil]:
    """The copy's pupils. A damaged archive is refused whole, and loading one twice adds nothing."""
    with TemporaryDirectory() as place:
        unpack(raw, file, Path(place), LARGEST_UNPACKED_MB)
        copy = _checked(Path(place), file)
        with folder.writing():
            _merge(folder, copy)
        return all_pupils(copy)


def _merge(folder: Folder, copy: Folder) -> None:
    """A pupil on both devices keeps this one's settings, unless a newer link changes them."""
    newcomers = {one.id: one for one in all_pupils(copy) if not find_pupil(folder, one.id)}
    for path in house_rule_files(copy):
        if not (own := folder.root / copy.name_of(path)).exists():
            folder.replace(own, copy.read_bytes(path))
    with editing_pupils(folder) as pupils:
        pupils |= newcomers
    for pupil in all_pupils(copy):
        add_missing(folder, pupil.id, read_answers(copy, pupil.id).rows)
        add_records(folder, pupil.id, read_records(copy, pupil.id))
        for mode in Mode:
            _add_open_game(folder, copy, pupil.id, mode)
    for link in kept_links(copy):
        open_link(folder, link)
    with editing_pupils(folder) as pupils:
        pupils |= newcomers  # Their links have just undone what was chosen at home since.
    for pupil in all_pupils(copy):
        _close_begun_challenge(folder, pupil.id)


def _checked(root: Path, file: str) -> Folder:
    try:
        copy = Folder(root, is_shared=False)
        OpenGames(copy).catch_up()
        pupils = read_pupils_file(copy)
        is_simulated = read_settings(copy).simulated
    except YamsError as error:
        is_newer = error.message.key == "error.newer_format"
        raise YamsError(
            "error.newer_file" if is_newer else "error.not_a_backup", file=file
        ) from error
    if pupils.problems or is_simulated:
        raise YamsError("error.not_a_backup", file=file)
    return copy


def _add_open_game(folder: Folder, copy: Folder, pupil_id: str, mode: Mode) -> None:
    """This device's game stays, unless the other device has played on in it, or ended it."""
    name = _open_game(pupil_id, mode)
    path = folder.root / name
    ours, theirs = folder.read_bytes(path), copy.read_bytes(copy.root / name)
    ended = {game.id for game in read_games(folder, pupil_id).games}
    if (journal := _replayed(ours)) and journal.id in ended:
        add_to_their_files(folder, readable_rows(ours))
        folder.delete(path)
        ours = b""
    if (journal := _replayed(theirs)) and journal.id not in ended and theirs.startswith(ours):
        folder.replace(path, theirs)


def _replayed(raw: bytes) -> Journal | None:
    try:
        return replay(raw)
    except DamagedJournalError:
        return None


def _close_begun_challenge(folder: Folder, pupil_id: str) -> None:
    if journal := _replayed(folder.read_bytes(folder.root / _open_game(pupil_id, Mode.CHALLENGE))):
        close_challenge(folder, journal.setup.challenge, only_for=pupil_id)


def _open_game(pupil_id: str, mode: Mode) -> str:
    return f"{OPEN}/{pupil_id}.{mode}.jsonl"
