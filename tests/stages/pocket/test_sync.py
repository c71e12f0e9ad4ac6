"""The pocket edition that a server serves, with that server really stopped."""

import shutil
from datetime import timedelta

import pytest
from playwright.sync_api import Error

from benchmarks.harness import Server
from scripts.trial_machine import wait_until
from tests.stages.pocket.test_homework_round_trip import MINI, tab  # noqa: F401
from tests.stages.tabs import ChromiumTab
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.work_done import this_week
from trainer_app.records.school.access import link_of, replace_card
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times
from trainer_app.records.sync.feeds import last_syncs

ALL_THERE = "[data-testid=sync][data-waiting='0']"


@pytest.fixture
def lea(folder):
    return add_pupil(folder, Pupil("", "Léa", level="cp", language="en"))


@pytest.fixture
def served(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site")


@pytest.fixture
def school(folder, served, lea):
    server = Server(folder.root, "--site", str(served))
    server.command += ["--public-url", f"{server.url}/maths"]
    with server:
        server.home = f"{server.url}/maths"
        yield server
    assert "Traceback" not in server.log.read_text()


def go_offline_capable(tab, school, folder, lea):  # noqa: F811
    tab.open(school.home + link_of(folder, lea.id))
    tab.tap("parents")
    tab.tap("play-offline")
    tab.arrives_at("/maths/pocket/")
    tab.shows("Everything has reached school", ALL_THERE)
    tab.tap("parents")
    tab.shows("", "[data-testid=ready]")


def test_homework_done_while_the_server_is_stopped_arrives_by_itself(tab, school, folder, lea):  # noqa: F811
    today = times.now().date()
    assign(folder, [lea.id], [Task(1)], today + timedelta(3))
    go_offline_capable(tab, school, folder, lea)
    assert tab.run("return location.hash + location.search;") == ""
    school.kill()

    tab.open(school.home + link_of(folder, lea.id))
    tab.arrives_at("/maths/pocket/")
    tab.shows("0/1", "[data-testid=task]")
    tab.shows("", "#waiting[hidden]")
    tab.tap("new-game")
    typed = tab.play(MINI)
    tab.shows("waiting to go to school", f"[data-testid=sync][data-waiting='{len(typed)}']")
    assert not tab.run("return all('[data-testid=hand-in]').length;")
    assert not read_answers(folder, lea.id)

    replace_card(folder, lea.id)
    school.start()
    tab.shows("If you have a new one", f"[data-testid=sync][data-waiting='{len(typed)}']")
    assert not read_answers(folder, lea.id)

    tab.open(school.home + link_of(folder, lea.id))
    wait_until(lambda: read_answers(folder, lea.id))
    tab.arrives_at("/maths/play")
    tab.shows("1/1", "[data-testid=task]")
    assert [row.answer for row in read_answers(folder, lea.id)] == typed
    assert this_week(folder, [lea.id], today)[0].done == [lea.id]
    assert lea.id in last_syncs(folder)

    jar = "return (await until('[data-testid=jar]')).dataset.stars;"
    stars = tab.run(jar)
    tab.open(school.home + link_of(folder, lea.id))
    assert tab.run(jar) == stars != "0"
    assert tab.run("await usable('new-game'); return location.pathname;") == "/maths/play"
    tab.open(f"{school.home}/pocket/")
    tab.shows("Everything has reached school", ALL_THERE)
    assert tab.run(jar) == stars


def test_with_no_server_only_a_childs_own_card_opens_their_copy(new_page, school, folder, lea):
    tom, tab = add_pupil(folder, Pupil("", "Tom")), ChromiumTab(new_page())  # noqa: F811
    go_offline_capable(tab, school, folder, lea)
    school.kill()
    for path in (link_of(folder, tom.id), "/play"):
        tab.open(school.home + link_of(folder, lea.id))
        tab.shows("Léa", ".home h1")
        tab.open(school.home + path)
        tab.shows("Léa", ".who")
    for path in ("/teacher", "/", "/players"):
        with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
            tab.page.context.new_page().goto(school.home + path)


def test_the_home_screen_says_that_it_is_not_ready_until_it_is(
    new_page, school, folder, lea, served
):
    tab, needed = ChromiumTab(new_page()), served / "icon-512.png"  # noqa: F811
    held = needed.rename(needed.with_suffix(".held"))
    tab.open(school.home + link_of(folder, lea.id))
    tab.tap("parents")
    tab.tap("play-offline")
    tab.arrives_at("/maths/pocket/")
    tab.shows("", "#waiting[hidden]")
    tab.shows("Still downloading", "[data-testid=not-ready]")
    held.rename(needed)
    tab.page.get_by_test_id("not-ready").wait_for(state="detached", timeout=60_000)
    school.kill()
    tab.page.reload()
    tab.shows("Léa", ".home h1")
    assert not tab.run("return all('[data-testid=not-ready]').length;")
