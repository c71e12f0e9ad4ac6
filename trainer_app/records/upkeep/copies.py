"""Adding a backup from a family's other device to this one. Nothing here is lost by it."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from exercises.messages import YamsError
from exercises.play.activities import Mode
from trainer_app.records.answers.answer_files import add_missing, add_to_their_files, read_answers
from trainer_app.records.games.finished_games import add_records, read_games, read_records
from trainer_app.records.games.journal import DamagedJournalError, Journal, readable_rows, replay
from trainer_app.records.games.open_games import ENDED, OPEN, OpenGames
from trainer_app.records.school.assignments import ASSIGNMENTS_FILE, all_assignments
from trainer_app.records.school.challenges import CHALLENGES_FILE, challenges_of
from trainer_app.records.school.pupils import Pupil, all_pupils, editing_pupils, read_pupils_file
from trainer_app.records.school.rule_sets import house_rule_files
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import unpack

LARGEST_UNPACKED_MB = 100


def load_copy(folder: Folder, raw: bytes, file: str) -> list[Pupil]:
    """The copy's pupils. A damaged one is refused whole, and loading one twice adds nothing."""
    with TemporaryDirectory() as place:
        unpack(raw, file, Path(place), LARGEST_UNPACKED_MB)
        copy = _checked(Path(place), file)
        theirs = all_pupils(copy)
        with folder.writing():
            for path in house_rule_files(copy):
                if not (own := folder.root / copy.name_of(path)).exists():
                    folder.replace(own, copy.read_bytes(path))
            with editing_pupils(folder) as pupils:
                for pupil in theirs:
                    own_pupil = pupils.get(pupil.id, pupil)
                    pupils[pupil.id] = replace(own_pupil, dice=own_pupil.dice or pupil.dice)
            for pupil in theirs:
                add_missing(folder, pupil.id, read_answers(copy, pupil.id).rows)
                add_records(folder, pupil.id, read_records(copy, pupil.id))
                for mode in Mode:
                    _add_open_game(folder, copy, pupil.id, mode)
            _add_work(folder, copy)
        return theirs


def _checked(root: Path, file: str) -> Folder:
    try:
        copy = Folder(root, is_shared=False)
        OpenGames(copy).catch_up()
        pupils = read_pupils_file(copy)
        all_assignments(copy)
        challenges_of(copy, set(pupils.pupils))
        is_sound = not pupils.problems and not any(
            read_answers(copy, one).problems or read_games(copy, one).problems
            for one in pupils.pupils
        )
        is_simulated = read_settings(copy).simulated
    except YamsError as error:
        is_newer = error.message.key == "error.newer_format"
        raise YamsError(
            "error.newer_file" if is_newer else "error.not_a_backup", file=file
        ) from error
    if not is_sound or is_simulated or any(root.glob(f"{ENDED}/*")):
        raise YamsError("error.not_a_backup", file=file)
    return copy


def _add_open_game(folder: Folder, copy: Folder, pupil_id: str, mode: Mode) -> None:
    """This device's game stays, unless the other device has played on in it, or ended it."""
    name = f"{OPEN}/{pupil_id}.{mode}.jsonl"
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


def _add_work(folder: Folder, copy: Folder) -> None:
    """A challenge that a pupil has begun on either device no longer waits for them."""
    for name in (ASSIGNMENTS_FILE, CHALLENGES_FILE):
        with folder.editing_json(name) as table:
            for key, theirs in copy.read_json(name).items():
                ours = table.setdefault(key, dict(theirs))
                pupils = list(dict.fromkeys([*ours["pupils"], *theirs["pupils"]]))
                if name == CHALLENGES_FILE:
                    begun = [set(one["pupils"]) - set(one["waiting"]) for one in (ours, theirs)]
                    ours["waiting"] = [one for one in pupils if one not in set.union(*begun)]
                ours["pupils"] = pupils
