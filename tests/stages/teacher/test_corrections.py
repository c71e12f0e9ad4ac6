from playwright.sync_api import expect

from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import TeacherPages
from tests.trainer_app.records.playing import Table, logged
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.upkeep.sittings import corrections_of


def test_a_brothers_game_is_given_to_him_and_back_with_double_clicks(new_page, server, folder):
    lea, tom = (add_pupil(folder, Pupil("", name)) for name in ("Léa", "Tom"))
    table = Table(folder, lea)
    table.finish()
    hers = table.stored
    table.start()
    table.answer(4)
    both, teacher = table.stored, TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Élèves")
    teacher.main.get_by_text("Léa", exact=True).click()
    teacher.shows("réattribuer une séance")
    teacher.unfold("réattribuer une séance")
    teacher.choose("Séance", f"{len(both)} réponses")
    teacher.choose("Que faire", "à Tom")
    teacher.shows("la bonne séance")
    teacher.main.get_by_text(f"· {len(hers)} réponses").click()
    teacher.shows("Léa → Tom : 4 réponses.")
    teacher.runs.after(teacher.main.get_by_text("la bonne séance").click)
    teacher.main.get_by_role("button", name="Attribuer la séance").dblclick()
    teacher.shows("Séance attribuée à Tom")
    assert (table.stored, len(logged(folder, tom.id))) == (hers, 4)
    assert len(corrections_of(folder, lea.id)) == 1

    teacher.page.reload()
    teacher.shows("réattribuer une séance")
    teacher.unfold("réattribuer une séance")
    teacher.main.get_by_role("button", name="Rétablir").dblclick()
    teacher.shows("La séance est rétablie")
    expect(teacher.main.locator(".yams.warning")).to_have_count(0)
    assert (table.stored, logged(folder, tom.id)) == (both, [])
