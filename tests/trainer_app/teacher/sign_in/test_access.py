import subprocess
import time

import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.harness import YAMS, Child
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.school import access
from trainer_app.records.school.password import is_password, set_password
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import change_settings
from trainer_app.teacher.shell.menu import MENU, MOVED
from trainer_app.web.address import Address
from trainer_app.web.hosting import Site
from trainer_app.web.throttle import Throttle, TooSoonError

PASSWORD = "une craie bleue"
OTHER_TABS = [("pupils", "cards"), ("settings", "password")]


def sign_in(browser, password=PASSWORD):
    browser.request("POST", "/yams/teacher/sign-in", f"password={password}".encode())
    return browser.request("GET", "/yams/teacher/list.csv?of=")[0]


def test_the_terminal_sets_a_salted_password_and_signs_the_teacher_out(folder):
    set_password(folder, PASSWORD)
    cookie, stored = access.sign_in_teacher(folder, ""), set()
    for _ in range(2):
        command = [*YAMS, "password", "--stdin", "--data", folder.root]
        subprocess.run(command, input=b" une craie \r\n", check=True, capture_output=True)
        stored.add(folder.value("SELECT password FROM teachers"))
    assert (len(stored), "craie" in str(stored)) == (2, False)
    assert (is_password(folder, " une craie "), is_password(folder, "une craie")) == (True, False)
    assert not access.is_teacher(folder, cookie)


def test_idleness_signs_the_teacher_out_and_activity_puts_it_off(folder, monkeypatch):
    set_password(folder, PASSWORD)
    cookie, start = access.sign_in_teacher(folder, ""), time.time()
    for minutes, is_active, is_in in ((10, True, True), (20, False, True), (26, True, False)):
        monkeypatch.setattr(time, "time", lambda minutes=minutes: start + 60 * minutes)
        assert access.is_teacher(folder, cookie, is_active) is is_in


def test_wrong_guesses_are_slowed_for_their_own_key_alone():
    clock = [0]
    throttle = Throttle(60, lambda: clock[0])
    for _ in range(3):
        assert not throttle.guess("a", lambda: False)
    with pytest.raises(TooSoonError):
        throttle.guess("a", lambda: True)
    assert throttle.guess("b", lambda: True)
    clock[0] += 2
    assert not throttle.guess("a", lambda: False)
    assert throttle.seconds_left("a") == 4


def test_downloads_and_uploads_need_the_teachers_own_cookie(server, folder):
    set_password(folder, PASSWORD)
    browser = Child(server.port, access.link_of(folder, add_pupil(folder, Pupil("", "Léa")).id))
    assert browser.request("PUT", "/_stcore/upload_file/a/b", b"x")[0] == 403
    assert sign_in(browser, "wrong") == 403
    childs_cookie = browser.cookie
    assert sign_in(browser) == 200
    assert browser.cookie != childs_cookie
    browser.send("resume")
    assert browser.request("GET", "/yams/teacher/all.xlsx?of=")[0] == 403
    assert sign_in(browser) == 200
    teachers_cookie = browser.cookie
    browser.request("POST", "/yams/teacher/sign-out")
    browser.cookie = teachers_cookie
    assert browser.request("GET", "/yams/teacher/answers.csv?of=")[0] == 403


def one_page(site, name):
    import streamlit as st

    from trainer_app.teacher.shell.frame import show_page
    from trainer_app.teacher.shell.menu import MENU

    pages = {page: st.Page(lambda: None, title=page, url_path=page) for page in MENU}
    st.navigation(list(pages.values()), position="hidden")
    show_page(site, name, pages)


@pytest.mark.parametrize(("language", "answers"), [("fr", 150), ("de", 0), ("en", 3)])
@pytest.mark.sweep
def test_every_page_draws_for_the_teacher_and_for_nobody_else(
    folder, monkeypatch, language, answers
):
    fill_with_demo(folder, words_in(language), 4, answers)
    change_settings(folder, language=language)
    for is_teacher in (False, True):
        monkeypatch.setattr(access, "is_teacher", lambda *_, is_in=is_teacher, **__: is_in)
        places = {(name, "") for name in MENU} | {*MOVED.values(), *OTHER_TABS}
        for name, tab in sorted(places):
            page = AppTest.from_function(
                one_page, args=(Site(folder, Address()), name), default_timeout=60
            )
            page.query_params["tab"] = tab
            page.run()
            shown = "".join(element.proto.body for element in page.get("html"))
            assert not page.exception, (name, tab)
            assert words_in(language)("room.simulated") in shown
            assert ("teacher/sign-in" in shown, len(page.selectbox) > 0) == (
                not is_teacher,
                is_teacher,
            )
            assert 'class="yams warning"' not in shown
