from playwright.sync_api import expect

from exercises.worksheets.marks import Marks
from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import TeacherPages
from trainer_app.records.games.marked_sheets import marks_of
from trainer_app.records.school.batches import all_batches
from trainer_app.records.school.pupils import Pupil, add_pupil


def test_25_sheets_with_two_mistakes_each_take_at_most_80_taps(new_page, server, folder):
    for number in range(25):
        add_pupil(folder, Pupil("", f"Élève {number + 1}"))
    page = new_page(LAPTOP)
    assert page.request.post(f"{server.url}/yams/teacher/marks", data="{}").status == 403
    teacher = TeacherPages(page, server.url)
    teacher.go("Travail", tab="Fiches à imprimer")
    teacher.choose("Fiche", "Calcul mental")
    teacher.shows("25 fiches")
    teacher.download("Télécharger le PDF")
    page.evaluate("window.taps = 0; addEventListener('click', () => window.taps++, true)")
    teacher.open("Corriger")
    items, save = page.get_by_test_id("mark-item"), page.get_by_test_id("mark-save")
    expect(save).to_have_text("Tout est juste")

    held = []  # No reply comes until the last tap: none can have waited for one.
    page.route("**/teacher/marks", lambda route: held.append(route))
    places = [one.bounding_box() for one in (items.nth(1), items.nth(0), save)]
    for _ in range(25):
        for place in places:
            page.mouse.click(place["x"] + 20, place["y"] + 20)
    assert page.evaluate("window.taps") <= 80
    held[0].abort()
    page.unroute("**/teacher/marks")
    teacher.shows("24 / 25")
    page.get_by_test_id("mark-retry").click()
    teacher.shows("tout est enregistré")
    sheets = all_batches(folder)[0].sheets
    assert [marks_of(folder, *sheet) for sheet in sheets] == [Marks(frozenset({1, 2}))] * 25

    page.reload()
    expect(items.nth(0)).to_contain_text("faux")
    save.focus()
    for key in ("ArrowDown", "Space", "Space", "ArrowRight", *"999", "ArrowDown", "Space", "Space"):
        page.keyboard.press(key)
    with page.expect_response("**/teacher/marks"):
        page.keyboard.press("Enter")
    assert marks_of(folder, *sheets[0]) == Marks(frozenset({2}), frozenset({4}), {2: 999})
