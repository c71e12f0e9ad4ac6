import re

from playwright.sync_api import expect

from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import PASSWORD, TeacherPages
from tests.trainer_app.records.playing import Table
from trainer_app.records.school.assignments import all_assignments
from trainer_app.records.school.pupils import Pupil, add_pupil

SLOW_LINE = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 600); };
"""


def test_a_double_click_gives_work_once_and_the_page_follows_the_child(new_page, server, folder):
    lea = add_pupil(folder, Pupil("", "Léa", rules="yams-mini"))
    teacher = TeacherPages(new_page((LAPTOP[0], 500)), server.url)
    teacher.go("Travail", tab="Travail en plus")
    give = teacher.main.get_by_role("button", name="Donner à 1 élève")
    give.click(click_count=3, delay=60)
    expect(teacher.main.get_by_role("status")).to_be_in_viewport(ratio=1)
    teacher.settle()
    assert len(all_assignments(folder)) == 1
    Table(folder, lea).finish()
    teacher.shows("Léa (1/2)")


def test_an_old_address_leads_to_its_tab_through_signing_in_on_a_phone(new_page, server, folder):
    add_pupil(folder, Pupil("", "Léa"))
    TeacherPages(first := new_page(LAPTOP), server.url)
    first.context.clear_cookies()
    first.set_viewport_size({"width": 390, "height": 800})
    first.goto(f"{server.url}/teacher-house-rules")
    first.get_by_label("Mot de passe").fill(PASSWORD)
    first.keyboard.press("Enter")
    expect(first.get_by_role("tab", selected=True)).to_have_text("Règles du jeu")
    first.get_by_test_id("stMain").get_by_role("link", name="Bilans").click()
    expect(first).to_have_url(re.compile("teacher-reports$"))


def test_the_menu_leads_from_a_tab_to_its_pages_first_on_a_slow_line(new_page, server, folder):
    add_pupil(folder, Pupil("", "Léa"))
    page = new_page(LAPTOP)
    page.add_init_script(SLOW_LINE)
    teacher = TeacherPages(page, server.url)
    teacher.go("Élèves", tab="Ajouter")
    teacher.go("Élèves")
    assert teacher.main.get_by_role("tab", selected=True).inner_text() == "Compétences"
