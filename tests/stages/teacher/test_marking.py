from playwright.sync_api import expect

from exercises.worksheets.marks import Marks
from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import TeacherPages
from trainer_app.printing.for_families import home_packs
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
    for route in held:
        route.abort()
    teacher.shows("Non enregistré")
    page.unroute("**/teacher/marks")
    page.get_by_test_id("mark-retry").click()
    teacher.shows("tout est enregistré")
    sheets = all_batches(folder)[0].sheets
    assert [marks_of(folder, *sheet) for sheet in sheets] == [Marks(frozenset({1, 2}))] * 25

    page.reload()
    expect(items.nth(0)).to_contain_text("faux")
    save.focus()
    for key in ("ArrowDown", "Space", "Space", "ArrowRight", *"999", "ArrowDown", "Space", "Space"):
        page.keyboard.press(key)
    page.keyboard.press("Enter")
    teacher.shows("tout est enregistré")
    assert marks_of(folder, *sheets[0]) == Marks(frozenset({2}), frozenset({4}), {2: 999})


def test_no_repeated_press_marks_an_unseen_sheet_and_no_tap_is_lost(new_page, server, folder):
    home_packs(folder, [add_pupil(folder, Pupil("", name)) for name in ("Léa", "Tom")], 1)
    sheets, page = all_batches(folder)[0].sheets, new_page((1024, 500))
    teacher = TeacherPages(page, server.url)
    teacher.go("Travail", tab="Corriger")
    names, items, save = (page.get_by_test_id(f"mark-{one}") for one in ("name", "item", "save"))
    expect(names).to_have_count(len(sheets))
    assert len(set(names.all_inner_texts())) == len(sheets)

    def stored():
        expect(page.locator(".marking .status")).not_to_contain_text("enregistrement")
        return [marks_of(folder, *sheet) for sheet in sheets]

    items.last.scroll_into_view_if_needed()
    save.dblclick(delay=60)
    expect(items.first).to_be_in_viewport(ratio=1)
    expect(save).to_be_enabled()
    for _ in range(8):
        page.keyboard.press("Enter", delay=150)
    names.nth(3).dblclick(delay=60)
    assert stored() == [Marks(), Marks(), None, None, None, None]

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    other_tab.get_by_test_id("mark-name").nth(3).click()
    items.nth(2).click()
    stored()
    teacher.go("Aujourd’hui")
    teacher.main.get_by_role("link", name="Corrections à terminer (1)").click()
    expect(items.nth(2)).to_contain_text("faux")
    expect(items.nth(3)).not_to_contain_text("juste")
    assert stored()[3] == Marks(frozenset({3}), is_finished=False)
    other_tab.get_by_test_id("mark-save").click()
    expect(other_tab.locator(".problems")).to_contain_text("autre fenêtre")

    page.route("**/teacher/marks", lambda route: route.abort())
    items.nth(1).click()
    expect(page.get_by_test_id("mark-retry")).to_be_in_viewport()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(items.nth(1)).to_contain_text("faux")
    page.unroute("**/teacher/marks")
    expect(page.get_by_test_id("mark-retry")).to_have_count(0, timeout=10_000)
    assert stored()[3] == Marks(frozenset({2, 3}), is_finished=False)
