"""What an erasure, a merge or a restore will take, to be said before it is done."""

import json
from collections.abc import Callable, Collection
from datetime import datetime

from exercises.messages import Message, say
from trainer_app.records.answers.history import count_answers
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.journal import Successors
from trainer_app.records.games.successions import fates_of_games
from trainer_app.records.games.work import AMONG
from trainer_app.records.intake.matches import Match
from trainer_app.records.school.grades import all_decisions
from trainer_app.records.school.pupils import Pupil, find_pupil, get_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.merging import gain_from_merge
from trainer_app.records.upkeep.restoring import Preview

MOST_NAMES = 40


def erasure_losses(folder: Folder, pupil_ids: Collection[str]) -> list[Message]:
    pupils = say("loss.pupils", count=len(pupil_ids))
    counts = say("loss.erased", pupils=pupils, **_work_of(folder, pupil_ids))
    graded = [say("card.lost")] if all_decisions(folder).keys() & set(pupil_ids) else []
    query = f"SELECT count(*) FROM corrections WHERE heir {AMONG} AND pupil NOT {AMONG}"
    given = folder.value(query, *[json.dumps(list(pupil_ids))] * 2)
    sittings = [say("loss.given_sittings", count=given)] if given else []
    return [counts, *graded, *sittings, *_open_games(folder, dict.fromkeys(pupil_ids))]


def merge_losses(folder: Folder, kept_id: str, absorbed_id: str) -> list[Message]:
    kept, absorbed = get_pupil(folder, kept_id).name, get_pupil(folder, absorbed_id).name
    gain = gain_from_merge(folder, kept_id, absorbed_id)
    lines = [say("loss.passed_on", to=kept, **_counts(gain.answers, gain.games))]
    if shared := len(read_games(folder, absorbed_id)) - gain.games:
        lines.append(say("loss.shared_games", count=shared))
    return [
        *lines,
        say("loss.jar", name=kept, count=gain.jar),
        say("loss.card", name=absorbed),
        *_open_games(folder, {absorbed_id: kept_id}),
    ]


def backup_contents(preview: Preview, in_words: Callable[[datetime], str]) -> Message:
    count = len(preview.pupils) + len(preview.left_out)
    if preview.made is None:
        return say("backups.holds_undated", count=count)
    return say("backups.holds", when=in_words(preview.made), count=count)


def restore_losses(preview: Preview, is_adding: bool) -> list[Message]:
    lists = {"backups.left_out": preview.left_out}
    if not is_adding:
        lists["backups.leaving"] = preview.leaving
    lines = [say(key, count=len(own), names=short_list(own)) for key, own in lists.items() if own]
    if own := preview.with_old_card:
        is_everyone = len(own) == len(preview.pupils) > 1
        names = say("backups.everyone") if is_everyone else short_list(own)
        lines.append(say("backups.print_cards", names=names))
        if not is_adding:
            lines.append(say("backups.old_cards"))
    return lines


def short_list(pupils: list[Pupil]) -> str:
    names = ", ".join(pupil.name for pupil in pupils[:MOST_NAMES])
    return f"{names}, …" if len(pupils) > MOST_NAMES else names


def moving(folder: Folder, match: Match, pupil_id: str) -> Message:
    holder, heir = get_pupil(folder, match.pupil).name, get_pupil(folder, pupil_id).name
    counts = _counts(match.answers, match.games)
    return say("match.moving", holder=holder, to=heir, **counts)


def _counts(answers: int, games: int) -> dict[str, Message]:
    return {"answers": say("loss.answers", count=answers), "games": say("loss.games", count=games)}


def _work_of(folder: Folder, pupil_ids: Collection[str]) -> dict[str, Message]:
    return _counts(
        sum(count_answers(folder, one) for one in pupil_ids),
        sum(len(read_games(folder, one)) for one in pupil_ids),
    )


def _open_games(folder: Folder, successors: Successors) -> list[Message]:
    """A line for each game that matters to a pupil who stays, and a count of the others."""
    lines, own = [], 0
    for fate in fates_of_games(folder, successors):
        pupils = (find_pupil(folder, one) for one in fate.players)
        names = ", ".join(pupil.name for pupil in pupils if pupil)
        heirs = {successors.get(one, one) for one in fate.players} - {None}
        if not heirs:
            own += 1
        elif not fate.journal:
            lines.append(say("loss.game_ends", names=names))
        elif len(heirs) < len(fate.players):
            lines.append(say("loss.game_with_guest", names=names))
        else:
            lines.append(say("loss.game_goes_on", names=names))
    return [say("loss.open_games", count=own), *lines] if own else lines
