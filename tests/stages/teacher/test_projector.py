from playwright.sync_api import expect

from tests.browser.teacher_pages import TeacherPages
from trainer_app.records.school.pupils import Pupil, add_pupil


def test_a_clicker_plays_a_turn_that_a_reload_keeps_with_the_teacher_signed_out(
    new_page, server, folder
):
    add_pupil(folder, Pupil("", "Léa", level="ce1"))
    page = new_page((1024, 768))
    TeacherPages(page, server.url)
    page.goto(f"{server.url}/teacher-work?tab=projector")
    page.get_by_role("link", name="En deux équipes").click()
    screen = page.get_by_test_id("projector")

    def click(buttons, steps):
        for button in buttons:
            page.keyboard.press({">": "PageDown", "<": "PageUp"}[button])
        expect(screen).to_have_attribute("data-steps", steps)

    click("", "")
    click(">", "r")
    click("><><<>", "rr02")
    click("<" * 7 + ">", "rr02c1")
    expect(screen).to_contain_text("À vos ardoises")
    click(">", "rr02c1n")
    expect(page.get_by_test_id("drawing")).to_be_in_viewport(ratio=1)
    expect(page.get_by_test_id("entry")).to_be_empty()
    click(">", "rr02c1nn")
    points = str(2 * page.locator("[data-face='2']").count())
    page.reload()
    expect(page.get_by_test_id("entry")).to_have_text(points)
    click(">", "rr02c1nnn")
    expect(page.get_by_test_id("side-1")).to_have_attribute("aria-current", "true")
    click("<", "rr02c1nn")
    expect(screen).not_to_contain_text("Léa")
    assert page.request.get(f"{server.url}/yams/teacher/list.csv?of=").status == 403
