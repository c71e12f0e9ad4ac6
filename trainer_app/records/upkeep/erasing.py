"""Removing all that is stored about pupils, and joining two who are the same child."""

from collections.abc import Collection
from pathlib import Path

from exercises.messages import YamsError
from trainer_app.records.answers.answer_files import (
    answers_path,
    erase_answers,
    read_answers,
)
from trainer_app.records.answers.answers_copy import with_lost_columns
from trainer_app.records.answers.rows import Answers, in_id_order
from trainer_app.records.games.finished_games import add_records, games_path, read_records
from trainer_app.records.games.successions import hand_over_games, store_their_rows
from trainer_app.records.links.kept import forget_links
from trainer_app.records.school import access
from trainer_app.records.school.assignments import hand_over
from trainer_app.records.school.batches import hand_over_batches
from trainer_app.records.school.challenges import hand_over_challenges
from trainer_app.records.school.grades import hand_over_grades
from trainer_app.records.school.groups import hand_over_groups
from trainer_app.records.school.pupils import editing_pupils, get_pupil, merged, read_pupils_file
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.set_aside import SET_ASIDE
from trainer_app.records.storage.swap import clear_traces
from trainer_app.records.upkeep.kept_backups import erase_from_backups
from trainer_app.records.upkeep.matches import hand_over_matches
from trainer_app.records.upkeep.missing import join_copies
from trainer_app.records.upkeep.sent import forget_sent
from trainer_app.records.upkeep.sync_copies import erase_sync_copies
from trainer_app.records.upkeep.waiting_files import drop_waiting_files


def erase_pupils(folder: Folder, pupil_ids: Collection[str]) -> None:
    """For good: nothing in the folder names them afterwards."""
    with folder.writing():
        # Older files know a merged pupil under their former id.
        former = {one for pupil_id in pupil_ids for one in get_pupil(folder, pupil_id).other_ids}
        every_id = {*pupil_ids, *(former - read_pupils_file(folder).pupils.keys())}
        erase_from_backups(folder, every_id, _remove)
        erase_sync_copies(folder, every_id)
        _remove(folder, pupil_ids)
        drop_waiting_files(folder, every_id)


def _remove(folder: Folder, pupil_ids: Collection[str]) -> None:
    """What an erasure and a merge share. The list goes last, so that a failure can be repeated."""
    with folder.writing():
        clear_traces(folder.root)
        forget_links(folder, [get_pupil(folder, pupil_id) for pupil_id in pupil_ids])
        store_their_rows(folder, dict.fromkeys(pupil_ids))
        _pass_on(folder, dict.fromkeys(pupil_ids))
        forget_sent(folder, pupil_ids)
        access.forget_pupils(folder, pupil_ids)
        _delete_files(folder, pupil_ids)
        with editing_pupils(folder) as pupils:
            for pupil_id in pupil_ids:
                del pupils[pupil_id]


def merge_pupils(folder: Folder, kept_id: str, absorbed_id: str) -> None:
    """The kept pupil gets the other's answers, games and work."""
    if kept_id == absorbed_id:
        raise YamsError("error.same_pupil")
    with folder.writing():
        get_pupil(folder, kept_id)
        store_their_rows(folder, {get_pupil(folder, absorbed_id).id: kept_id})
        kept, absorbed = read_answers(folder, kept_id), read_answers(folder, absorbed_id)
        # Erasing the absorbed pupil would drop whatever could not be read.
        set_aside = list(folder.root.glob(f"{SET_ASIDE}/{absorbed_id}.*.csv"))
        if absorbed.problems or not kept.has_header or set_aside:
            raise YamsError("error.merge_damaged")
        kept.rows = with_lost_columns(folder, kept_id, kept)
        absorbed.rows = with_lost_columns(folder, absorbed_id, absorbed)
        folder.replace(answers_path(folder, kept_id), _joined(kept, absorbed, kept_id).encoded())
        join_copies(folder, kept_id, absorbed_id)
        add_records(folder, kept_id, read_records(folder, absorbed_id))
        _pass_on(folder, {absorbed_id: kept_id})
        with editing_pupils(folder) as pupils:
            pupils[kept_id] = merged(pupils[kept_id], pupils[absorbed_id])
        _remove(folder, [absorbed_id])


def _pass_on(folder: Folder, successors: dict[str, str | None]) -> None:
    """In each table that lists pupils, their successor takes their place, or nobody does."""
    hand_over_games(folder, successors)
    hand_over_matches(folder, successors)
    hand_over(folder, successors)
    hand_over_challenges(folder, successors)
    hand_over_groups(folder, successors)
    hand_over_batches(folder, successors)
    hand_over_grades(folder, successors)


def _delete_files(folder: Folder, pupil_ids: Collection[str]) -> None:
    for pupil_id in pupil_ids:
        erase_answers(folder, pupil_id)
        folder.delete(games_path(folder, pupil_id))
    for path in [*_naming(folder, SET_ASIDE, pupil_ids), *folder.root.rglob(".*.part")]:
        folder.delete(path)


def _joined(kept: Answers, absorbed: Answers, pupil_id: str) -> Answers:
    columns = list(dict.fromkeys(kept.added_columns + absorbed.added_columns))
    joined = Answers(added_columns=columns, unread=kept.unread)
    rows = {}
    for part in (absorbed, kept):
        rows.update({row.id: row._replace(pupil=pupil_id) for row in part.rows})
        for row_id, cells in part.added_cells.items():
            named = dict(zip(part.added_columns, cells, strict=True))
            joined.added_cells[row_id] = [named.get(column, "") for column in columns]
    joined.rows = in_id_order(rows.values())
    return joined


def _naming(folder: Folder, place: str, pupil_ids: Collection[str]) -> list[Path]:
    """The files of a subfolder that are named after one of the pupils, or in which one plays."""

    def names_one(path: Path) -> bool:
        raw = folder.read_bytes(path)
        return any(f'"{pupil_id}"'.encode() in raw for pupil_id in pupil_ids)

    paths = folder.root.glob(f"{place}/*")
    return [path for path in paths if path.name.partition(".")[0] in pupil_ids or names_one(path)]
