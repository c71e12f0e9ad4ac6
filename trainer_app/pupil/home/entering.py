"""How a child gets in, and who may join their game, in each set-up."""

from exercises.messages import YamsError, quoted
from trainer_app.content import DEFAULT_LEVEL
from trainer_app.pupil.visit import NotAllowedError, Visit
from trainer_app.records.school.access import picture_code
from trainer_app.records.school.password import has_password
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, get_pupil
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.settings import read_settings
from trainer_app.spreadsheets.csv_files import fold


def picked_pupil(visit: Visit) -> Pupil:
    """The pupil whom the request names, who in a classroom has given their picture code."""
    if visit.set_up is SetUp.HOSTED:
        raise NotAllowedError("error.needs_card")
    pupil = get_pupil(visit.folder, visit.field("pupil", str))
    if visit.tablet and pupil not in visit.listed:
        raise NotAllowedError("error.needs_card")
    if visit.set_up is SetUp.CLASSROOM:
        given, code = visit.field("code", list, []), picture_code(visit.folder, pupil.id)
        if not visit.host.guess_code(pupil.id, lambda: given == code):
            raise YamsError("error.wrong_code")
    return pupil


def invite_friend(visit: Visit) -> None:
    """Remember the friend's code until this browser changes player."""
    starter, friend = visit.pupil, picked_pupil(visit)
    codes = {**_given_codes(visit), friend.id: picture_code(visit.folder, friend.id)}
    visit.host.invited[starter.id] = visit.cookie, codes


def owing_a_code(visit: Visit, friend_ids: list[str]) -> list[str]:
    """The friends who cannot join a game here until they give their picture code."""
    if visit.set_up is SetUp.HOME:
        return []
    given = _given_codes(visit)
    return [
        one
        for one in friend_ids
        if one not in given or given[one] != picture_code(visit.folder, one)
    ]


def add_player(visit: Visit) -> Pupil:
    if visit.set_up is not SetUp.HOME:
        raise NotAllowedError("error.needs_card")
    newcomer = Pupil(
        id="",
        name=visit.field("name", str),
        level=_first_level(visit),
        language=visit.field("language", str),
        picture=visit.field("picture", str, ""),
    )
    with visit.folder.writing():
        if read_settings(visit.folder).simulated:
            raise YamsError("error.demo_on_screen")
        name = fold(newcomer.name)
        if name and any(fold(pupil.name) == name for pupil in all_pupils(visit.folder)):
            raise YamsError("error.name_taken", name=quoted(newcomer.name))
        return add_pupil(visit.folder, newcomer)


def _first_level(visit: Visit) -> str:
    """Where a teacher's password is set, a new player gets the level that most pupils have."""
    if not has_password(visit.folder):
        return visit.field("level", str)
    used = [pupil.level for pupil in all_pupils(visit.folder)]
    return max(used, key=used.count, default=DEFAULT_LEVEL)


def _given_codes(visit: Visit) -> dict[str, list[str]]:
    cookie, codes = visit.host.invited.get(visit.pupil.id, ("", {}))
    return codes if cookie == visit.cookie else {}
