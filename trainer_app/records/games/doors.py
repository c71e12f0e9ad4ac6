"""Which buttons a pupil's home screen has gained, read from their answers, games and choices."""

from exercises.play.activities import Mode
from exercises.questions.question import Kind
from exercises.rewards.doors import ANSWERS_NEEDED, EVERY_DOOR, NO_DOOR, Door, open_doors
from trainer_app.records.answers.rows import PAPER
from trainer_app.records.games.choices import read_belongings
from trainer_app.records.school.pupils import find_pupil
from trainer_app.records.storage.folder import Folder

_ENOUGH = max(ANSWERS_NEEDED.values())
_DOOR_OF_MODE = {Mode.JOURNEY: Door.JOURNEY, Mode.DAILY: Door.DAILY, Mode.PRACTICE: Door.PRACTICE}
# Each question counts once. Marks on paper are left out, since a teacher can remove them.
_ON_SCREEN = f"FROM answers WHERE pupil = ? AND mode <> '{PAPER}' AND attempt = 1"
_WITH_OTHERS = (
    "SELECT 1 FROM games WHERE pupil = ? AND game <> ? AND stage = ''"
    " AND json_extract(record, '$.players') > 1"
)


def doors_of(folder: Folder, pupil_id: str, except_game: str = "") -> Door:
    query = f"SELECT mode, kind {_ON_SCREEN} AND game IS NOT ? LIMIT {_ENOUGH}"
    answers = folder.rows(query, pupil_id, except_game or None)
    if len(answers) == _ENOUGH:
        return EVERY_DOOR
    own, used = read_belongings(folder, pupil_id), NO_DOOR
    for mode, kind in answers:
        if kind != Kind.FIRST_CHECK:
            used |= _DOOR_OF_MODE.get(mode, NO_DOOR)
    # In format 1, a child chose the dice's colour and no choice was recorded.
    pupil = find_pupil(folder, pupil_id)
    if own.purchases or own.worn or (pupil and pupil.dice):
        used |= Door.SHOP
    if own.stuck:
        used |= Door.ALBUM
    if folder.value(_WITH_OTHERS, pupil_id, except_game):
        used |= Door.TOGETHER
    return open_doors(len(answers), used)


def latest_game(folder: Folder, pupil_id: str) -> str:
    """The id of the game or round in which the pupil last answered a question, or else empty."""
    return folder.value(f"SELECT game {_ON_SCREEN} ORDER BY id DESC LIMIT 1", pupil_id) or ""
