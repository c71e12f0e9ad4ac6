"""The screen after a link, a card or a copy, and the answer to "Is this the same child?"."""

from exercises.messages import Text, say
from trainer_app.pupil.home.screens import home_screen, who_screen
from trainer_app.pupil.unspoken import told
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.school.access import sign_out


def arrival_screen(visit: Visit, message: Text = "", is_for_all: bool = False) -> View:
    """Nobody goes on under the last player's name after a link that is for the whole device."""
    from trainer_app.records.upkeep.same_child import namesakes

    pupil, words = visit.find_pupil(), visit.words
    if namesakes(visit.folder):
        pupil = None
        message = ""  # The question comes alone.
    if pupil and not (is_for_all and len(visit.listed) > 1):
        view = home_screen(visit, pupil)
    else:
        sign_out(visit.folder, visit.cookie)
        view = who_screen(visit, words)
    return view | told("notice", message, words) if message else view


def answer_same_child(visit: Visit) -> View:
    """A second tap, or another tab, finds the question gone and changes nothing."""
    from trainer_app.records.upkeep.same_child import join_players, namesakes, tell_apart

    asked, is_same = visit.field("players", list), visit.field("isSame", bool)
    message: Text = ""
    with visit.folder.writing():
        for pair in namesakes(visit.folder):
            if [pupil.id for pupil in pair] != asked:
                continue
            if is_same:
                visit.sign_in(kept := join_players(visit.folder, pair.kept.id, pair.other.id))
                message = say("same_child.joined", name=kept.name)
            else:
                tell_apart(visit.folder, pair)
    return arrival_screen(visit, message)
