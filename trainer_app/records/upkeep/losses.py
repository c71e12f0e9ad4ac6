"""What an erasure or a merge will take, to be said before it is done."""

from collections.abc import Collection

from exercises.messages import Message, say
from trainer_app.records.answers.answer_files import read_answers
from trainer_app.records.games.finished_games import CHOICE, read_games
from trainer_app.records.games.open_games import OPEN
from trainer_app.records.games.successions import Successors, fates_of_games
from trainer_app.records.school.grades import GRADES_FILE
from trainer_app.records.school.pupils import find_pupil, get_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.matches import Match


def erasure_losses(folder: Folder, pupil_ids: Collection[str]) -> list[Message]:
    pupils = say("loss.pupils", count=len(pupil_ids))
    counts = say("loss.erased", pupils=pupils, **_work_of(folder, pupil_ids))
    graded = [say("card.lost")] if folder.read_json(GRADES_FILE).keys() & set(pupil_ids) else []
    return [counts, *graded, *_open_games(folder, dict.fromkeys(pupil_ids))]


def merge_losses(folder: Folder, kept_id: str, absorbed_id: str) -> list[Message]:
    kept, absorbed = get_pupil(folder, kept_id).name, get_pupil(folder, absorbed_id).name
    return [
        say("loss.passed_on", to=kept, **_work_of(folder, [absorbed_id])),
        say("loss.card", name=absorbed),
        *_open_games(folder, {absorbed_id: kept_id}),
    ]


def moving(folder: Folder, match: Match, pupil_id: str) -> Message:
    holder, heir = get_pupil(folder, match.pupil).name, get_pupil(folder, pupil_id).name
    counts = _counts(len(match.row_ids), sum(one["mode"] != CHOICE for one in match.games))
    return say("match.moving", holder=holder, to=heir, **counts)


def _counts(answers: int, games: int) -> dict[str, Message]:
    return {"answers": say("loss.answers", count=answers), "games": say("loss.games", count=games)}


def _work_of(folder: Folder, pupil_ids: Collection[str]) -> dict[str, Message]:
    return _counts(
        sum(len(read_answers(folder, one).rows) for one in pupil_ids),
        sum(len(read_games(folder, one).games) for one in pupil_ids),
    )


def _open_games(folder: Folder, successors: Successors) -> list[Message]:
    """A line for each game that matters to a pupil who stays, and a count of the others."""
    lines, own = [], 0
    for fate in fates_of_games(folder, successors):
        if fate.path.parent.name != OPEN:
            continue
        pupils = (find_pupil(folder, one) for one in fate.players)
        names = ", ".join(pupil.name for pupil in pupils if pupil)
        heirs = {successors.get(one, one) for one in fate.players} - {None}
        if not heirs:
            own += 1
        elif not fate.content:
            lines.append(say("loss.game_ends", names=names))
        elif len(heirs) < len(fate.players):
            lines.append(say("loss.game_with_guest", names=names))
        else:
            lines.append(say("loss.game_goes_on", names=names))
    return [say("loss.open_games", count=own)] * bool(own) + lines
