"""A family's browser keeps the cards of children who have different teachers."""

import pytest

from tests.trainer_app.spaces.hosted import Browser, Hosted
from trainer_app.pupil.parents.household import LARGEST_FAMILY
from trainer_app.records.school import shared_tablets
from trainer_app.records.school.access import link_of, replace_card
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.upkeep.erasing import erase_pupils


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("town") / "root") as server:
        yield server, server.space_of("first teacher"), server.space_of("second teacher")
    assert "Traceback" not in server.log.read_text()


def scan(browser, folder, name, keeps=True):
    pupil = add_pupil(folder, Pupil("", name, "A"))
    browser.get(link_of(folder, pupil.id))
    if keeps:
        browser.send("keep-child")
    return pupil


def names(browser):
    return [one["name"] for one in browser.send("parents")["children"]]


def test_kept_children_change_places_until_a_card_is_replaced(town):
    server, first, second = town
    phone = Browser(server)
    lea, friend = scan(phone, first, "Léa"), scan(phone, first, "Friend", keeps=False)
    tom = scan(phone, second, "Tom")
    phone.send("keep-child")
    assert names(phone) == ["Tom", "Léa"]
    assert phone.send("goal", pupil=tom.id, days=1, questions=5)["status"] == 403
    assert [one["name"] for one in phone.send("leave")["pupils"]] == ["Léa", "Tom"]
    assert phone.send("pick", pupil=friend.id)["status"] == 403
    assert phone.send("pick", pupil=lea.id)["pupil"]["name"] == "Léa"
    assert phone.send("start")["pupil"]["name"] == "Léa"
    assert phone.send("pick", pupil=tom.id)["screen"] == "home"

    replace_card(first, lea.id)
    assert names(phone) == ["Tom"]
    assert phone.send("pick", pupil=lea.id)["status"] == 403
    phone.send("forget-child", pupil=tom.id)
    assert phone.send("leave")["pupils"] == []


def test_a_browser_keeps_one_family_and_an_erased_child_leaves_it(town):
    server, first, _ = town
    phone = Browser(server)
    kept = [scan(phone, first, f"Child {n}") for n in range(LARGEST_FAMILY)]
    scan(phone, first, "One more", keeps=False)
    assert str(LARGEST_FAMILY) in phone.send("keep-child")["error"]
    erase_pupils(first, [kept[0].id])
    assert "Child 0" not in names(phone)
    assert all(one["isKept"] for one in phone.send("keep-child")["children"])


def test_a_classs_tablet_shows_no_other_pupil_whether_enrolled_or_not(town):
    server, _, second = town
    tablet = Browser(server)
    scan(tablet, second, "Ali", keeps=False)
    scan(tablet, second, "Bea")
    assert names(tablet) == ["Bea"]
    enrolment = shared_tablets.begin_enrolment(second, "A")
    tablet.jar["yams-tablet"] = shared_tablets.enrol_tablet(second, enrolment, "")
    scan(tablet, second, "Cleo", keeps=False)
    assert (names(tablet), tablet.view["mayKeep"]) == (["Cleo"], False)
    assert tablet.send("keep-child")["status"] == 403
