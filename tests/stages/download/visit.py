"""What is done with each download once it runs."""

from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader
from xlsxwriter import Workbook

from benchmarks.harness import Child, launch_chromium
from tests.browser.teacher_pages import TeacherPages


def import_play_and_print(yams, port, scratch):
    """`yams` runs a command in `scratch`, and returns its JSON."""
    with Workbook(scratch / "élèves.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["Prénom", "Zoé", "Łucja"])
    yams("pupil", "import", "élèves.xlsx")
    pupils = {pupil["name"]: pupil for pupil in yams("pupil", "list")["pupils"]}
    assert set(pupils) == {"Zoé", "Łucja"}
    child = Child(port, pupils["Zoé"]["link"])
    child.send("start")
    assert child.finish_game()["end"]["total"] > 0
    yams("worksheet", "--pages", "9", "-o", "joined.pdf")
    assert len(PdfReader(scratch / "joined.pdf").pages) == 9
    yams("worksheet", "--all-pupils", "-o", "fiches.pdf")
    assert "Zoé" in "".join(page.extract_text() for page in PdfReader(scratch / "fiches.pdf").pages)
    assert yams("check") == {"problems": []}


def open_every_teachers_page(port):
    """A library or a file that the download wrongly leaves out shows here, or in the server's log."""
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.set_default_timeout(90_000)
        expect.set_options(timeout=90_000)
        teacher = TeacherPages(page, f"http://127.0.0.1:{port}")
        links = page.get_by_test_id("stSidebar").locator("a[href*='teacher-']")
        links.first.wait_for()
        for link in links.all():
            title = teacher.main.get_by_role("heading", level=1)
            last = title.inner_text()
            link.click()
            expect(title).not_to_have_text(last)
            teacher.settle()
