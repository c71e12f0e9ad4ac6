"""What a browser meets on a real server of many spaces."""

import re
import time
from datetime import datetime
from html import unescape
from zoneinfo import ZoneInfo

import pytest

from tests.trainer_app.spaces.hosted import PASSWORD, Browser
from trainer_app.content import shipped_rules
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school import access, shared_tablets
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.spaces.accounts import add_account, get_account, remove_account
from trainer_app.records.spaces.invitations import invite
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.restoring import restore_backup

NEW = "une éponge verte"


def code_of(browser):
    return re.search(r"(\w{4}-){4}\w{4}", browser.get("/yams/teacher/recovery-code").text)[0]


def test_a_stranger_gets_the_front_page_or_the_sign_in_and_never_streamlit(hosted):
    browser = Browser(hosted)
    front = browser.get("/").text
    assert "Yams is a dice game" in front
    assert "The town&#x27;s &lt;schools&gt;" in front
    assert "pocket/" not in front
    assert "Kniffel" in browser.get("/?lang=de").text
    assert browser.get("/teacher-work?tab=marking").location == "/sign-in?tab=marking&page=work"
    assert browser.get("/anything").location == "/"
    assert browser.get("/_stcore/metrics").status == 404
    assert browser.get("/health").status == 200
    assert browser.send("resume")["pupils"] == []


def test_an_invitation_makes_one_space_even_with_a_double_click(hosted):
    link, browser, before = invite(hosted.directory), Browser(hosted), hosted.directory.spaces()
    assert browser.get(link).status == 200
    assert "differ" in browser.post(link, name="a", password=PASSWORD, again=NEW).text
    for tab in (Browser(hosted), browser):
        assert tab.join(link, " Mme  Élise ", zone="Indian/Reunion").location == "/teacher"
    assert browser.is_in
    [space] = set(hosted.directory.spaces()) - set(before)
    settings = read_settings(hosted.directory.open(space))
    assert (settings.language, settings.zone) == ("en", "Indian/Reunion")
    late = Browser(hosted)
    for reply in (late.get(link), late.join(link, "other"), late.join(link, "mme élise", NEW)):
        assert (reply.status, "has been used" in reply.text) == (403, True)
    assert not late.is_in
    assert late.sign_in("MME ELISE").status == 303


def test_a_taken_name_does_not_use_the_invitation_up_or_open_that_account(hosted):
    hosted.space_of("taken")
    link, browser = invite(hosted.directory), Browser(hosted)
    assert "is taken" in browser.join(link, "Taken").text
    assert not browser.is_in
    assert browser.join(link, "free", zone="../../etc").status == 303


def test_an_unknown_name_answers_like_a_wrong_password_and_slows_nobody_else(hosted):
    for name in ("known", "fourth"):
        hosted.space_of(name)
    own = Browser(hosted)
    own.sign_in("known")

    def replies(name):
        found = [Browser(hosted).sign_in(name, "a wrong one") for _ in range(4)]
        return [(one.status, re.sub(rf'"{name}"|\d seconds?', "", one.text)) for one in found]

    known = replies("known")
    assert own.sign_in("known").status == 303, "a browser that has been in has its own count"
    assert known == replies("nobody")
    assert [status for status, _ in known] == [403, 403, 403, 429]
    assert Browser(hosted).sign_in("fourth").status == 303


def test_a_space_cannot_be_entered_with_a_password_alone(hosted):
    browser = Browser(hosted, yams=hosted.space_of("nameless").marked("x"))
    assert browser.post("/yams/teacher/sign-in", password=PASSWORD).status == 403
    assert not browser.is_in


def test_the_recovery_code_works_once_and_signs_other_browsers_out(hosted):
    hosted.space_of("forgetful")
    first, second = Browser(hosted), Browser(hosted)
    first.sign_in("forgetful")
    code = code_of(first)
    wrong = [second.join("/recovery", name, NEW, code="AAAA") for name in ("forgetful", "nobody2")]
    assert all("recovery code is wrong" in reply.text for reply in wrong)
    typed = code.lower().replace("-", " ").replace("0", "O")
    for _ in "double", "click":
        assert second.join("/recovery", "forgetful", NEW, code=typed).status == 303
    assert (first.is_in, second.is_in) == (False, True)
    assert code_of(second) != code
    assert first.join("/recovery", "forgetful", PASSWORD, code=code).status == 403
    assert first.sign_in("forgetful", NEW).status == 303


def test_a_new_recovery_code_needs_the_password_and_ends_the_old_one(hosted):
    hosted.space_of("careful")
    browser = Browser(hosted)
    browser.sign_in("careful")
    old = code_of(browser)
    assert "password=wrong" in browser.post("/yams/teacher/new-code", current=NEW).location
    assert code_of(browser) == old
    browser.post("/yams/teacher/new-code", current=PASSWORD)
    assert Browser(hosted).join("/recovery", "careful", NEW, code=old).status == 403
    assert Browser(hosted).join("/recovery", "careful", NEW, code=code_of(browser)).status == 303


def test_colleagues_have_their_own_passwords_and_a_removed_one_is_out_at_once(hosted):
    folder, directory = hosted.space_of("first"), hosted.directory
    first, second, link = Browser(hosted), Browser(hosted), invite(directory, host="first")
    first.sign_in("first")
    assert "first invites you" in second.get(link).text
    second.join(link, "second", NEW)
    assert get_account(directory, "second").space == folder.space
    assert Browser(hosted).sign_in("second", PASSWORD).status == 403
    second.post("/yams/teacher/password", current=NEW, password=NEW * 2, again=NEW * 2)
    assert (first.is_in, second.is_in) == (True, True)
    assert second.post("/yams/teacher/delete-space", current=NEW * 2, sure="on").status == 403
    way_back = invite(directory, host="second")
    remove_account(directory, folder, "second", by="first")
    assert (first.is_in, second.is_in) == (True, False)
    assert second.sign_in("second", NEW * 2).status == 403
    assert second.join(way_back, "third").status == 403


def test_a_deleted_space_leaves_no_file_account_or_card(hosted):
    folder, teacher, child = hosted.space_of("leaving"), Browser(hosted), Browser(hosted)
    link = access.link_of(folder, add_pupil(folder, Pupil("", "Léa")).id)
    child.get(link)
    teacher.sign_in("leaving")
    teacher.post("/yams/teacher/delete-space", current=NEW, sure="on")
    teacher.post("/yams/teacher/delete-space", current=PASSWORD)
    assert child.send("resume")["screen"] == "home"
    assert teacher.post("/yams/teacher/delete-space", current=PASSWORD, sure="on").status == 200
    assert child.send("resume")["screen"] == "who"
    assert child.get(link).location == "/play?link=old"
    assert teacher.sign_in("leaving").status == 403
    assert list(folder.root.parent.glob(f"{folder.space}*")) == []
    assert b"leaving" not in hosted.directory.path.read_bytes()


def test_an_enrolled_tablet_lists_its_class_until_it_is_withdrawn(hosted):
    folder, tablet = hosted.space_of("tablets"), Browser(hosted)
    lea, tom = add_pupil(folder, Pupil("", "Léa", "A")), add_pupil(folder, Pupil("", "Tom", "B"))
    link = f"/tablet?key={shared_tablets.begin_enrolment(folder, 'A')}"
    tablet.sign_in("tablets")
    assert tablet.get(link).status == 200
    assert shared_tablets.all_tablets(folder) == []
    assert all("Tablette 1" in tablet.post(link).text for _ in range(2))
    assert not tablet.is_in
    assert tablet.get("/").location == "/play"
    view = tablet.send("resume")
    assert (view["setUp"], [one["name"] for one in view["pupils"]]) == ("classroom", ["Léa"])
    assert tablet.send("pick", pupil=lea.id, code=[])["status"] == 400
    assert (
        tablet.send("pick", pupil=tom.id, code=access.picture_code(folder, tom.id))["status"] == 403
    )
    tablet.send("pick", pupil=lea.id, code=access.picture_code(folder, lea.id))
    restore_backup(folder, read_backup(make_backup(folder), "backup"))
    assert tablet.send("resume")["pupil"]["name"] == "Léa"

    elsewhere = hosted.space_of("next door")
    tablet.get(access.link_of(elsewhere, add_pupil(elsewhere, Pupil("", "Zoé")).id))
    assert (tablet.send("resume")["pupil"]["name"], tablet.view["friends"]) == ("Zoé", [])
    tablet.send("leave")
    assert [one["name"] for one in tablet.send("who")["pupils"]] == ["Léa"]

    tablet.get(access.link_of(folder, lea.id))
    shared_tablets.withdraw_tablet(folder, shared_tablets.all_tablets(folder)[0].id)
    assert (tablet.send("resume")["screen"], tablet.view["pupils"]) == ("who", [])
    assert "n’est plus valable" in unescape(tablet.post(link).text)


def test_an_enrolment_and_an_invitation_end_by_themselves(hosted, monkeypatch):
    folder, now = hosted.space_of("slow"), time.time()
    with monkeypatch.context() as earlier:
        earlier.setattr(time, "time", lambda: now - 8 * 86400)
        links = (
            f"/tablet?key={shared_tablets.begin_enrolment(folder, '')}",
            invite(hosted.directory),
        )
    assert [Browser(hosted).get(link).status for link in links] == [403, 403]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_an_answer_has_the_day_of_its_own_space(hosted, zone):
    folder, child = hosted.space_of(zone), Browser(hosted)
    change_settings(folder, zone=zone)
    pupil = add_pupil(folder, Pupil("", "Léa", rules="yams"))
    child.rules = shipped_rules()["yams"]
    child.get(access.link_of(folder, pupil.id))
    child.send("start")
    while not read_answers(folder, pupil.id):
        child.move(**child.next_move())
    [row] = read_answers(folder, pupil.id)
    assert row.time.utcoffset() == datetime.now(ZoneInfo(zone)).utcoffset()


def test_a_colleague_joins_with_no_change_to_the_spaces_language(hosted):
    folder = hosted.space_of("francophone")
    add_account(
        hosted.directory,
        "guest",
        NEW,
        invite(hosted.directory, host="francophone")[16:],
        language="de",
    )
    assert read_settings(folder).language == "fr"
