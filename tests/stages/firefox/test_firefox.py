from tests.browser.teacher_pages import PASSWORD
from trainer_app.content import shipped_rules
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.teacher.shell.menu import MENU, path_of

MINI = shipped_rules()["yams-mini"]


def test_a_whole_game_is_played_on_the_light_page_and_the_teachers_pages_open(tab, server, folder):
    pupil = add_pupil(folder, Pupil("", "Léa", rules=MINI.id))
    tab.open(server.url + link_of(folder, pupil.id))
    tab.tap("new-game")
    typed = tab.play(MINI)
    assert tab.run("return location.pathname;") == "/play"
    assert [row.answer for row in read_answers(folder, pupil.id)] == typed

    tab.open(f"{server.url}/teacher")
    tab.type("[name=password]", PASSWORD)
    tab.type("[name=again]", PASSWORD)
    tab.submit("[name=again]")
    for page in MENU:
        tab.click(f"[data-testid=stSidebar] a[href={path_of(page)}]")
        title = words_in("fr")(f"menu.{page}")
        tab.shows(title, "[data-testid=stMain] h1")
        tab.shows("", "[data-test-script-state=notRunning]")
        assert tab.run("return all('[data-testid=stException]').length;") == 0


def test_the_pocket_edition_plays_a_whole_game_offline_and_hands_it_in(
    tab, folder, static_host, yams, tmp_path
):
    pupil = add_pupil(folder, Pupil("", "Léa", rules=MINI.id))
    own = yams.json("pupil", "link", pupil.id, "--site", static_host.url, "--data", folder.root)
    tab.open(own["link"])
    tab.shows("Léa", "main")
    tab.run("await usable('new-game'); await navigator.serviceWorker.ready;")
    static_host.stop()

    tab.open(static_host.url)
    tab.tap("new-game")
    typed = tab.play(MINI)
    yams.json("merge", tab.hand_in(tmp_path / "sent"), "--data", folder.root)
    assert [row.answer for row in read_answers(folder, pupil.id)] == typed
