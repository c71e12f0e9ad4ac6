from datetime import timedelta

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.teacher_pages import TeacherPages
from tests.trainer_app.records.homework.moved_clock import answer
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.homework.plans import Plan, plan_of
from trainer_app.records.school.assignments import Task, all_assignments, assign
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage import times

COUNT_CLICKS = "window.clicks = 0; addEventListener('click', () => window.clicks++, true)"


def test_today_fits_a_laptop_and_each_errand_takes_one_or_two_clicks(new_page, server, folder):
    fill_with_demo(folder, words_in("fr"), 25, 200)
    pupils, today = all_pupils(folder), times.now().date()
    assert len({pupil.level for pupil in pupils}) == 3
    assign(folder, [pupils[1].id], [Task(3, "table_7")], today + timedelta(1))
    teacher = TeacherPages(new_page((1366, 768)), server.url)
    page, cards = teacher.page, teacher.main.locator("[class*=st-key-card_]")
    expect(cards).to_have_count(4, timeout=30_000)
    teacher.shows("Erreurs fréquentes")
    page.evaluate(COUNT_CLICKS)

    def clicks():
        return page.evaluate("() => { const made = clicks; clicks = 0; return made }")

    def needs_scrolling():
        return teacher.main.evaluate("main => main.scrollHeight > main.clientHeight")

    assert not needs_scrolling()
    names = {pupil.name for pupil in pupils}
    week = teacher.main.locator(".st-key-homework ul").first.inner_text()
    assert {name for name in names if name in week} == names
    members = {name for name in names if name in cards.first.inner_text()}
    sheets = "".join(p.extract_text() for p in PdfReader(teacher.download("Imprimer").path()).pages)
    assert ({name for name in names if name in sheets}, clicks()) == (members, 1)

    page.get_by_role("button", name="Qui ne l’a pas fait").click()
    line = (
        page.get_by_test_id("stPopoverBody").get_by_role("listitem").filter(has_text="table de 7")
    )
    expect(line).to_contain_text(pupils[1].name)
    expect(line).not_to_contain_text(pupils[2].name)
    assert clicks() == 1

    before = all_assignments(folder)
    page.get_by_role("button", name="Comme la semaine dernière").click()
    page.get_by_role("button", name="Redonner ce travail").click()
    expect(page.get_by_role("button", name="Comme la semaine dernière")).to_have_count(0)
    again = [work for work in all_assignments(folder) if work not in before]
    assert (sum(len(work.pupils) for work in again), clicks()) == (25, 2)

    teacher.settle()
    before = all_assignments(folder)
    cards.first.get_by_role("button", name="Donner").dblclick()
    expect(cards.first).to_contain_text("✓ Donné")
    teacher.settle()
    [given] = [work for work in all_assignments(folder) if work not in before]
    assert {pupil.name for pupil in pupils if pupil.id in given.pupils} == members
    assert not needs_scrolling()


def test_the_year_is_set_once_and_monday_shows_last_week_at_one_click(new_page, server, folder):
    add_pupil(folder, Pupil("", "Léa"))
    answer(folder, add_pupil(folder, Pupil("", "Tom")), times.now().date() - timedelta(7), 1)
    teacher = TeacherPages(new_page((1366, 768)), server.url)
    teacher.main.get_by_role("button", name="Semaine d’avant").click()
    teacher.shows("Semaine d’après")
    teacher.page.reload()
    teacher.shows("Semaine d’après")
    teacher.shows("Pas joué (1)")
    teacher.main.get_by_role("link", name="Indiquer les vacances").click()
    teacher.shows("Choisissez votre zone")
    teacher.choose("Zone (France)", "Zone C")
    teacher.shows("Comparez ces dates")
    teacher.main.get_by_role("button", name="Lancer la programmation").dblclick()
    expect(teacher.main.get_by_role("cell", name="Vacances").first).to_be_visible()
    teacher.settle()
    assert plan_of(folder, "") == Plan("fr")
    teacher.press("Arrêter la programmation")
    teacher.shows("Lancer la programmation")
    assert plan_of(folder, "") is None
