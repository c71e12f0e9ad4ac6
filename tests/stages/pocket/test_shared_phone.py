"""Two children on one phone, one of whom was added by hand before their page was scanned."""

from playwright.sync_api import expect

from tests.browser.board import PHONE
from trainer_app.records.links.making import child_link, homework_link
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times


def assert_no_name_is_hidden(page):
    notice = page.get_by_test_id("notice").bounding_box()
    names = [name.bounding_box() for name in page.locator("main :is(bdi, h1):visible").all()]
    assert names
    for name in names:
        is_above = name["y"] + name["height"] <= notice["y"]
        assert is_above or name["y"] >= notice["y"] + notice["height"]


def test_a_namesake_is_joined_and_the_class_link_asks_who_plays(new_page, static_host, folder):
    lea, tom = (add_pupil(folder, Pupil("", name)) for name in ("Léa", "Tom"))
    assign(folder, [lea.id], [Task(2)], times.now().date())
    page = new_page(PHONE)
    page.goto(static_host.url)
    page.get_by_test_id("add-player").click(timeout=60_000)
    page.get_by_role("textbox").fill("Léa")
    page.get_by_role("textbox").press("Enter")
    expect(page.get_by_test_id("play-next")).to_be_visible()

    page.goto(child_link(folder, lea, static_host.url))
    expect(page.get_by_role("heading")).to_contain_text("même enfant")
    page.get_by_test_id("same-child").click()
    expect(page.get_by_test_id("notice")).to_contain_text("réuni pour Léa.")
    page.goto(child_link(folder, tom, static_host.url))
    expect(page.get_by_test_id("notice")).to_contain_text("Tom")
    assert_no_name_is_hidden(page)

    page.goto(homework_link(folder, "", static_host.url))
    expect(page.locator(".tile bdi")).to_have_text(["Léa", "Tom", "Nouveau joueur"])
    expect(page.get_by_test_id(f"pupil-{lea.id}").get_by_test_id("has-work")).to_be_visible()
    expect(page.get_by_test_id(f"pupil-{tom.id}").get_by_test_id("has-work")).to_be_hidden()
    assert_no_name_is_hidden(page)

    page.get_by_test_id(f"pupil-{lea.id}").click()
    page.get_by_test_id("play-next").click()
    expect(page.get_by_test_id("board")).to_be_visible()
    page.goto(f"{static_host.url}#yams1-abc0")
    expect(page.get_by_test_id("notice")).to_contain_text("abîmé")
    assert_no_name_is_hidden(page)
