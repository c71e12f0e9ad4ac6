"""From the teacher's class list to a family's device and back, all in one browser."""

import pytest

from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import PASSWORD
from tests.stages.tabs import ChromiumTab, webkit
from trainer_app.content import shipped_rules
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.pupils import all_pupils
from trainer_app.teacher.shell.menu import path_of

MINI = shipped_rules()["yams-mini"]


@pytest.fixture(params=["chromium", "webkit"])
def tab(request):
    if request.param == "chromium":
        yield ChromiumTab(request.getfixturevalue("new_page")(LAPTOP))
    else:
        with webkit() as opened:
            yield opened


def test_homework_goes_home_is_played_offline_and_comes_back_done(
    tab, server, folder, static_host, yams, tmp_path
):
    def teacher_opens(page, query=""):
        tab.open(f"{server.url}/{path_of(page)}{query}")
        tab.shows("", "h1")

    teacher_opens("class_list")
    tab.type("[name=password]", PASSWORD)
    tab.type("[name=again]", PASSWORD)
    tab.submit("[name=again]")
    (roster := tmp_path / "class.csv").write_text(
        "Nom;Prénom;Niveau;Classe\nSimulé;Léa;CP;A\nSimulé;Tom;CP;A\n", "utf-8"
    )
    tab.shows("Bienvenue", "h1")
    tab.upload(roster)
    tab.press("Ajouter 2 élèves")
    tab.shows("2 élèves ajoutés")
    lea, tom = all_pupils(folder)

    teacher_opens("home")
    tab.type("[data-testid=stTextInput] input", static_host.url)
    tab.enter("[data-testid=stTextInput] input")
    tab.shows("pas encore enregistrés")
    tab.press("Enregistrer")
    tab.shows("", "a[href*='families.pdf']")
    teacher_opens("work", "?tab=assignments")
    tab.press("Donner à 2 élèves")
    tab.shows("Rien reçu (2)")
    homework = tab.run("return (await until('[data-testid=homework-link]')).value;")
    own = yams.json("pupil", "link", lea.id, "--site", static_host.url, "--data", folder.root)

    tab.open(own["link"])
    tab.shows("Léa", "main")
    tab.run("await usable('new-game'); await navigator.serviceWorker.ready;")
    tab.open(homework)
    tab.shows("0/2", "[data-testid=task]")
    static_host.stop()

    tab.open(static_host.url)
    tab.tap("new-game")
    typed = tab.play(MINI)
    first_file = tab.hand_in(tmp_path / "first")
    tab.tap("new-game")
    tab.shows("", "[data-testid=board][data-move='0']")
    typed += tab.play(MINI)
    second_file = tab.hand_in(tmp_path / "second")

    for file, state in ((first_file, "(1/2, fichier du"), (second_file, "Fait (1)")):
        teacher_opens("hand_in")
        tab.upload(file)
        tab.shows("→ Léa")
        tab.press("Ajouter 1 envoi")
        tab.shows("Réponses ajoutées")
        teacher_opens("work", "?tab=assignments")
        tab.shows(state)
    tab.shows("Rien reçu (1)")
    assert [row.answer for row in read_answers(folder, lea.id)] == typed
    assert not read_answers(folder, tom.id)
