import re

from playwright.sync_api import expect

from tests.browser.board import LAPTOP, Board
from tests.browser.room import Room
from trainer_app.language.translation import words_in
from trainer_app.records.school.challenges import challenges_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils

words = words_in("fr")
NAMES = ["=1+1", "<b>Léa</b>", "**Tom**"]
ENGLISH = re.compile(
    r"\b(Upload|Browse|Drag|Search|Download|Choose|Select|Press|Running|Deploy|None|nan)\b"
)


def test_from_first_use_to_a_class_a_game_and_its_figures(new_page, server, folder, yams):
    room = Room(new_page(LAPTOP), server.url)
    step = room.main.locator("[aria-current=step]")
    expect(step).to_have_text("La liste de la classe")
    rows = "".join(f"DUPONT;{name};CP\n" for name in NAMES)
    file = {
        "name": "école.csv",
        "mimeType": "text/csv",
        "buffer": f"a;b;c\n{rows}".encode("cp1252"),
    }
    room.page.locator("input[type=file]").set_input_files(file)
    room.shows("aucune colonne de prénoms")
    room.main.get_by_text("La première ligne contient des titres").click()
    room.choose("Colonne des prénoms", "2. b")
    room.shows("Nom de la classe")
    room.choose("Niveau, quand la liste", "CP")
    expect(room.main.get_by_role("row")).to_have_text(
        [re.compile("Prénom"), *(f"{name}CPniveau par défautà ajouter" for name in NAMES)]
    )
    assert all_pupils(folder) == []
    room.press("Ajouter 3 élèves")
    room.shows("3 élèves ajoutés")
    room.page.reload()
    expect(step).to_have_text("Comment les enfants joueront")
    room.press("Terminer et voir ma classe")
    expect(step).to_have_count(0)
    room.go("Travail")
    room.press("**Tom**")
    room.press("Donner à 1 élève")
    room.shows("Pas encore (1)")

    board = Board(new_page(), "yams-mini")
    board.page.goto(server.url)
    board.page.get_by_role("button", name="**Tom**").click()
    expect(board["task"]).to_contain_text("2 parties")
    assert board.faults_at_every_size() == []
    board.start().move("roll")
    board.move("box-chance")
    board.answer(99)
    total, asked = board.play(), len(board.typed) - 1

    room.page.reload()
    room.shows("**Tom** (1/2)")
    room.go("Aujourd’hui", "Sans classe")
    room.shows("Pas encore joué")
    room.go("Élèves")
    room.unfold("Le détail des comptes")
    room.press("Questions comptées ↕")
    room.press("Questions comptées ↑")
    report = yams.json("report", "--data", folder.root)["pupils"]
    [tom] = [pupil for pupil in report if pupil["name"] == "**Tom**"]
    assert (tom["questions"], tom["unaided"]) == (asked, asked - 1)
    figures = f"**Tom**{tom['counted']}{tom['successes']}"
    expect(room.main.locator(".st-key-counts").get_by_role("row").nth(1)).to_contain_text(figures)
    expect(room.main.get_by_role("button", name="<b>Léa</b>")).to_be_visible()
    room.press("**Tom**")
    room.main.get_by_text(words("replay.title")).click()
    room.shows("99 ✗")
    assert (
        room.main.get_by_role("combobox", name="Partie").input_value().endswith(f"{total} points")
    )
    room.main.get_by_text(words("pupils.papers")).click()
    download = room.download("Réponses (CSV)")
    assert download.suggested_filename.startswith("yams-réponses-Tom-2")
    assert len(download.path().read_bytes().splitlines()) == asked + 2
    for entry, tab in (("Bilans", None), ("Réglages", "Sauvegardes"), ("Élèves", "Ajouter")):
        room.go(entry, tab=tab)
        text = room.page.locator("body").inner_text()
        assert not ENGLISH.search(text)
        assert not any(pupil.id in text for pupil in all_pupils(folder))

    room.open("Leurs réglages")
    room.unfold("Effacer des élèves")
    room.main.get_by_label("Qui effacer").get_by_text("**Tom**").click()
    room.shows("À effacer : 1 élève")
    expect(room.main.get_by_role("button", name="Effacer", exact=True)).to_be_disabled()
    room.main.get_by_text("effacés pour toujours").click()
    room.press("Effacer")
    room.shows("C’est effacé")
    assert {pupil.name for pupil in all_pupils(folder)} == set(NAMES[:2])


def test_settings_change_a_whole_class_or_one_pupil(new_page, server, folder):
    add_pupil(folder, Pupil("", "Léa", "A", "ce1"))
    add_pupil(folder, Pupil("", "Tom", "A", "ce2", "de"))
    room = Room(new_page(LAPTOP), server.url)
    room.go("Élèves", tab="Leurs réglages")
    room.main.get_by_text("Le signe ×").click()
    room.press("Enregistrer pour 2 élèves")
    room.shows("C’est enregistré")
    room.main.get_by_role("button", name="Tom", exact=True).first.click()
    room.main.get_by_role("textbox", name="Prénom").fill("Thomas")
    room.choose("Jeu", "Mini-Yams")
    room.press("Enregistrer pour 1 élève")
    expect(room.main.get_by_role("button", name="Thomas").first).to_be_visible()
    assert [
        (p.name, p.level, p.language, p.rules, p.changed_switches) for p in all_pupils(folder)
    ] == [
        ("Léa", "ce1", "fr", "", {"times_sign": False}),
        ("Thomas", "ce2", "de", "yams-mini", {"times_sign": False}),
    ]


def test_a_pupil_who_came_late_is_added_to_the_challenge(new_page, server, folder):
    add_pupil(folder, Pupil("", "Léa"))
    room = Room(new_page(LAPTOP), server.url)
    room.go("Travail", tab="Défi de la classe")
    room.press("Lancer le défi")
    room.shows("Parties finies")
    tom = add_pupil(folder, Pupil("", "Tom"))
    room.press("Actualiser")
    room.main.get_by_role("tab", name="Qui a joué").click()
    room.shows("Hors de ce défi (1)")
    expect(room.main.get_by_role("button", name="Léa")).to_have_count(0)
    room.press("Tom")
    room.press("Ouvrir le défi à ces élèves")
    room.shows("Pas encore commencé (2)")
    assert len(challenges_of(folder, {tom.id}, only_waiting=True)) == 1


def test_a_child_on_the_same_computer_cannot_go_back_to_the_teachers_pages(
    new_page, server, folder
):
    add_pupil(folder, Pupil("", "Léa"))
    room = Room(new_page(LAPTOP), server.url)
    room.go("Réglages")
    other_tab = room.page.context.new_page()
    other_tab.goto(server.url)
    expect(other_tab.get_by_role("heading")).to_have_text("Qui joue ?")
    room.page.get_by_role("link", name="Aujourd’hui", exact=True).click()
    expect(room.page.get_by_label("Mot de passe")).to_be_visible()

    room = Room(room.page, server.url)
    room.page.get_by_role("button", name="Fermer et revenir au jeu").click()
    expect(room.page.get_by_role("heading")).to_have_text("Qui joue ?")
    room.page.go_back()
    expect(room.page.get_by_label("Mot de passe")).to_be_visible()
    expect(room.page.get_by_text("Léa")).to_have_count(0)
