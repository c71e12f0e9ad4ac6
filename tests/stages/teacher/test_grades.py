"""Nothing that a teacher enters in the report card is lost, however she leaves the page."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.teacher_pages import TeacherPages
from trainer_app.records.school.grades import Decision, all_decisions
from trainer_app.records.school.pupils import Pupil, add_pupil


@pytest.fixture
def pupils(folder):
    names = {"Léa": "A", "Tom": "A", "Zoé": "Z"}
    return [add_pupil(folder, Pupil("", *one, "ce1")) for one in names.items()]


@pytest.fixture
def teacher(new_page, pupils, server):
    return TeacherPages(new_page((1366, 768), hurry=False, has_touch=True), server.url)


def comment_field(page, server, pupil):
    page.goto(f"{server.url}/teacher-reports?pupil={pupil.id}")
    return page.get_by_label("Appréciation")


def expect_stored(folder, pupil, decision):
    deadline = time.monotonic() + 10
    while (found := list(all_decisions(folder).get(pupil.id, {}).values())) != [decision]:
        assert time.monotonic() < deadline, found
        time.sleep(0.05)


def test_what_is_entered_is_kept_however_the_page_is_left(teacher, server, folder, pupils):
    page, lea, typed = teacher.page, pupils[0], ""

    def pick(label, option):
        page.get_by_role("combobox", name=label).click()
        page.get_by_role("option", name=option, exact=True).click()

    for leave in (
        lambda: teacher.go("Élèves"),
        lambda: page.keyboard.press("Escape"),
        page.reload,
        lambda: page.get_by_role("link", name="Élève suivant").click(),
        lambda: pick("Période", "Trimestre 1"),
        lambda: pick("Classe", "Z"),
    ):
        field = comment_field(page, server, lea)
        expect(field).to_have_value(typed.strip())
        field.press("Control+End")
        page.keyboard.type(" Très bien.")
        leave()
        typed += " Très bien."
        expect_stored(folder, lea, Decision({}, typed.strip()))

    field = comment_field(page, server, lea)
    page.get_by_label("Calcul mental").select_option("dépassés")
    expect(page.get_by_test_id("grades-status")).to_have_text("Enregistré.")
    expect(page.get_by_role("button", name="Enregistrer")).to_have_count(0)
    # The server is busy, so the last letters are still waiting when the tab closes.
    with folder.writing():
        field.fill("Bravo")
        page.keyboard.type(" Léa.")
        page.close()
    expect_stored(folder, lea, Decision({"mental_sums": "exceeded"}, "Bravo Léa."))


def test_two_tabs_and_a_lost_connection_lose_no_text(teacher, server, folder, pupils):
    first, second, lea = teacher.page, teacher.page.context.new_page(), pupils[0]
    mine, theirs = (comment_field(page, server, lea) for page in (first, second))
    expect(theirs).to_be_visible()
    mine.fill("Bravo.")
    expect_stored(folder, lea, Decision({}, "Bravo."))
    theirs.focus()
    expect(theirs).to_have_value("Bravo.")
    theirs.fill("Courage.")
    expect_stored(folder, lea, Decision({}, "Courage."))

    first.route("**/teacher/grades", lambda route: route.abort())
    mine.fill("Bravo, Léa.")
    teacher.shows("Pas encore enregistré")
    first.on("dialog", lambda dialog: dialog.accept())
    first.unroute("**/teacher/grades")
    first.reload()
    expect(first.get_by_role("alert")).to_contain_text("Courage.")
    expect(mine).to_have_value("Bravo, Léa.")
    expect_stored(folder, lea, Decision({}, "Courage."))
    teacher.press("Garder mon texte")
    expect_stored(folder, lea, Decision({}, "Bravo, Léa."))


def test_a_cells_evidence_opens_by_touch_and_by_keys_in_a_table_that_fits(teacher):
    teacher.go("Bilans")
    cell, details = teacher.main.locator(".folded button").first, teacher.main.locator(".details")
    expect(cell).to_have_text("pas assez de réponses")
    expect(details).to_have_count(0)
    cell.tap()
    expect(details).to_contain_text("Aucune réponse")
    scroller = teacher.main.locator(".scroller")
    assert scroller.evaluate("table => table.scrollWidth <= table.clientWidth")
    cell.press("Escape")
    expect(details).to_have_count(0)
    cell.press("Enter")
    expect(details).to_be_visible()
