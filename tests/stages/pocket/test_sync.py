"""The pocket edition that a server serves, with that server really stopped."""

from datetime import timedelta

import pytest

from benchmarks.harness import Server
from tests.stages.pocket.test_homework_round_trip import MINI, tab  # noqa: F401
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
def school(folder, site, lea):
    server = Server(folder.root, "--site", str(site))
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
    tab.run("await navigator.serviceWorker.ready;")


def test_homework_done_while_the_server_is_stopped_arrives_by_itself(tab, school, folder, lea):  # noqa: F811
    today = times.now().date()
    assign(folder, [lea.id], [Task(1)], today + timedelta(3))
    go_offline_capable(tab, school, folder, lea)
    assert tab.run("return location.hash + location.search;") == ""
    school.kill()

    tab.open(f"{school.home}/pocket/")
    tab.shows("0/1", "[data-testid=task]")
    tab.shows("", "#waiting[hidden]")
    tab.tap("new-game")
    typed = tab.play(MINI)
    tab.shows("waiting to go to school", f"[data-testid=sync][data-waiting='{len(typed)}']")
    assert not tab.run("return all('[data-testid=hand-in]').length;")
    assert not read_answers(folder, lea.id)

    replace_card(folder, lea.id)
    school.start()
    tab.shows("scan the new one", f"[data-testid=sync][data-waiting='{len(typed)}']")
    assert not read_answers(folder, lea.id)

    tab.open(school.home + link_of(folder, lea.id))
    tab.shows("0/1", "[data-testid=task]")
    tab.open(f"{school.home}/pocket/")
    tab.shows("Everything has reached school", ALL_THERE)
    assert [row.answer for row in read_answers(folder, lea.id)] == typed
    assert this_week(folder, [lea.id], today)[0].done == [lea.id]
    assert lea.id in last_syncs(folder)

    jar = "return (await until('[data-testid=jar]')).dataset.stars;"
    stars = tab.run(jar)
    tab.open(f"{school.home}/play")
    assert tab.run(jar) == stars != "0"
