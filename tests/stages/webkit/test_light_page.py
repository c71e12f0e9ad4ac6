from tests.stages.tabs import webkit
from trainer_app.content import shipped_rules
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil


def test_a_pupils_link_plays_a_whole_game_on_the_light_page(server, folder):
    pupil = add_pupil(folder, Pupil("", "Léa", rules="yams-mini"))
    with webkit() as tab:
        tab.open(server.url + link_of(folder, pupil.id))
        tab.tap("new-game")
        typed = tab.play(shipped_rules()["yams-mini"])
        assert tab.run("return location.pathname;") == "/play"
    assert [row.answer for row in read_answers(folder, pupil.id)] == typed
