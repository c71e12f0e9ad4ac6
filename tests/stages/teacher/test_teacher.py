import re

from playwright.sync_api import expect

from tests.browser.board import LAPTOP, Board
from tests.browser.teacher_pages import TeacherPages
from trainer_app.language.translation import words_in
from trainer_app.records.school.challenges import challenges_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils

words = words_in("fr")
NAMES = ["=1+1", "<b>Léa</b>", "**Tom**"]
ENGLISH = re.compile(
    r"\b(Upload|Browse|Drag|Search|Download|Choose|Select|Press|Running|Deploy|None|nan)\b"
)


def test_from_first_use_to_a_class_a_game_and_its_figures(new_page, server, folder, yams):
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    step = teacher.main.locator("[aria-current=step]")
    expect(step).to_have_text("La liste de la classe")
    rows = "".join(f"DUPONT;{name};CP\n" for name in NAMES)
    file = {
        "name": "école.csv",
        "mimeType": "text/csv",
        "buffer": f"a;b;c\n{rows}".encode("cp1252"),
    }
    teacher.page.locator("input[type=file]").set_input_files(file)
    teacher.shows("aucune colonne de prénoms")
    teacher.main.get_by_text("La première ligne contient des titres").click()
    teacher.choose("Colonne des prénoms", "2. b")
    teacher.shows("Nom de la classe")
    teacher.choose("Niveau, si la liste", "CP")
    for number, name in enumerate(NAMES, 2):
        expect(teacher.main.get_by_label(f"Prénom · Ligne {number}")).to_have_value(name)
        expect(teacher.main.get_by_label(f"Niveau · Ligne {number}")).to_have_value("cp")
    teacher.shows("niveau par défaut")
    assert all_pupils(folder) == []
    teacher.press("Ajouter 3 élèves")
    teacher.shows("3 élèves ajoutés")
    teacher.page.reload()
    expect(step).to_have_text("Comment les enfants joueront")
    teacher.press("Terminer et voir ma classe")
    expect(step).to_have_count(0)
    teacher.go("Travail", tab="Travail en plus")
    teacher.press("**Tom**")
    teacher.press("Donner à 1 élève")
    teacher.shows("Pas commencé (1)")

    board = Board(new_page(), "yams-mini")
    board.page.goto(server.url)
    board.page.get_by_role("button", name="**Tom**").click()
    expect(board["task"]).to_contain_text("2 parties")
    assert board.faults_at_every_size() == []
    board.start().move("roll")
    board.move("box-chance")
    board.answer(99)
    total, asked = board.play(), len(board.typed) - 1

    teacher.page.reload()
    teacher.shows("**Tom** (1/2)")
    teacher.go("Aujourd’hui")
    teacher.shows("jamais joué")
    teacher.go("Élèves")
    teacher.unfold("Chiffres détaillés")
    teacher.press("Questions comptées ↕")
    teacher.press("Questions comptées ↑")
    report = yams.json("report", "--data", folder.root)["pupils"]
    [tom] = [pupil for pupil in report if pupil["name"] == "**Tom**"]
    assert (tom["questions"], tom["unaided"]) == (asked, asked - 1)
    figures = f"**Tom**{tom['counted']}{tom['successes']}"
    expect(teacher.main.locator(".st-key-counts").get_by_role("row").nth(1)).to_contain_text(
        figures
    )
    expect(teacher.main.get_by_role("button", name="<b>Léa</b>")).to_be_visible()
    teacher.press("**Tom**")
    teacher.main.get_by_text(words("replay.title")).click()
    teacher.shows("99 ✗")
    assert (
        teacher.main.get_by_role("combobox", name="Partie")
        .input_value()
        .endswith(f"{total} points")
    )
    teacher.main.get_by_text(words("pupils.papers")).click()
    download = teacher.download("Réponses (CSV)")
    assert download.suggested_filename.startswith("yams-réponses-Tom-2")
    assert len(download.path().read_bytes().splitlines()) == asked + 2
    for entry, tab in (("Bilans", None), ("Réglages", "Sauvegardes"), ("Élèves", "Ajouter")):
        teacher.go(entry, tab=tab)
        text = teacher.page.locator("body").inner_text()
        assert not ENGLISH.search(text)
        assert not any(pupil.id in text for pupil in all_pupils(folder))

    teacher.open("Réglages des élèves")
    teacher.unfold("Effacer des élèves")
    teacher.main.get_by_label("Qui effacer").get_by_text("**Tom**").click()
    teacher.shows("À effacer : 1 élève")
    expect(teacher.main.get_by_role("button", name="Effacer", exact=True)).to_be_disabled()
    teacher.main.get_by_text("effacés définitivement").click()
    teacher.press("Effacer")
    teacher.shows("C’est effacé")
    assert {pupil.name for pupil in all_pupils(folder)} == set(NAMES[:2])


def test_settings_change_a_whole_class_or_one_pupil(new_page, server, folder):
    add_pupil(folder, Pupil("", "Léa", "A", "ce1"))
    add_pupil(folder, Pupil("", "Tom", "A", "ce2", "de"))
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Élèves", tab="Réglages des élèves")
    teacher.main.get_by_text("Le signe ×").click()
    teacher.press("Enregistrer pour 2 élèves")
    teacher.shows("C’est enregistré")
    teacher.main.get_by_role("button", name="Tom", exact=True).first.click()
    teacher.shows("Tout s’enregistre")
    teacher.unfold("Autres réglages")
    teacher.choose("Jeu", "Mini-Yams")
    teacher.main.get_by_role("textbox", name="Prénom").fill("Thomas")
    teacher.main.get_by_role("textbox", name="Prénom").blur()
    expect(teacher.main.get_by_role("button", name="Thomas").first).to_be_visible()
    assert [
        (p.name, p.level, p.language, p.rules, p.changed_switches) for p in all_pupils(folder)
    ] == [
        ("Léa", "ce1", "fr", "", {"times_sign": False}),
        ("Thomas", "ce2", "de", "yams-mini", {"times_sign": False}),
    ]


def test_a_pupil_who_came_late_is_added_to_the_challenge(new_page, server, folder):
    add_pupil(folder, Pupil("", "Léa"))
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Travail", tab="Défi de la classe")
    teacher.press("Lancer le défi")
    teacher.shows("Parties finies")
    tom = add_pupil(folder, Pupil("", "Tom"))
    teacher.press("Actualiser")
    teacher.main.get_by_role("tab", name="Qui a joué").click()
    teacher.shows("Non inscrits à ce défi (1)")
    expect(teacher.main.get_by_role("button", name="Léa")).to_have_count(0)
    teacher.press("Tom")
    teacher.press("Ouvrir le défi à ces élèves")
    teacher.shows("Pas encore commencé (2)")
    assert len(challenges_of(folder, {tom.id}, only_waiting=True)) == 1


def test_a_child_on_the_same_computer_cannot_go_back_to_the_teachers_pages(
    new_page, server, folder
):
    add_pupil(folder, Pupil("", "Léa"))
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Réglages")
    other_tab = teacher.page.context.new_page()
    other_tab.goto(server.url)
    expect(other_tab.get_by_role("heading")).to_have_text("Qui joue ?")
    teacher.page.get_by_role("link", name="Aujourd’hui", exact=True).click()
    expect(teacher.page.get_by_label("Mot de passe")).to_be_visible()

    teacher = TeacherPages(teacher.page, server.url)
    teacher.page.get_by_role("button", name="Fermer et revenir au jeu").click()
    expect(teacher.page.get_by_role("heading")).to_have_text("Qui joue ?")
    teacher.page.go_back()
    expect(teacher.page.get_by_label("Mot de passe")).to_be_visible()
    expect(teacher.page.get_by_text("Léa")).to_have_count(0)
