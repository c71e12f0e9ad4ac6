"""What the browser keeps: through closed tabs, two tabs, a full store and an update."""

import json
from pathlib import Path

import pytest

from benchmarks.interruptions import interrupt
from benchmarks.pocket_harness import (
    PocketChild,
    stored_folder,
    wait_for_python,
    wait_until_kept_offline,
    write_store,
)
from tests.browser.board import Board
from tests.stages.pocket.full_store import fill_on_demand
from tests.trainer_app.pupil.sitting import Sitting
from trainer_app.pocket.site import site_files, write_site
from trainer_app.records.school.pupils import all_pupils

FIXTURES = Path(__file__).parents[2] / "fixtures"


def at_a_question(child):
    child.enrol()
    child.send("start")
    while not child.view["question"]:
        child.move(**child.next_move())
    return child


def test_a_tab_closed_in_mid_answer_loses_and_doubles_nothing(new_page, static_host, tmp_path):
    assert len(list(interrupt(new_page().context, static_host.url, tmp_path / "data", 3))) == 3


def test_two_tabs_play_one_game_and_each_answer_counts_once(new_page, static_host, tmp_path):
    one = at_a_question(PocketChild(new_page(), static_host.url))
    other = PocketChild(one.page.context.new_page(), static_host.url)
    typed = []
    while not one.view["end"]:
        move = {**one.next_move(), "game": one.view["game"], "number": one.view["move"]}
        typed += [move["typed"]] if "typed" in move else []
        other.page.evaluate(
            "request => void (window.reply = ask(request))", json.dumps({"action": "move", **move})
        )
        one.send("move", **move)
        assert "error" not in json.loads(other.page.evaluate("reply"))
        if one.view["screen"] == "home":  # The other tab has ended the game.
            break
        one, other = other, one
        one.view = other.view
    assert len(typed) > 13
    assert [row.answer for row in one.rows(tmp_path / "data")] == typed


def test_a_full_store_refuses_the_answer_and_takes_it_later(new_page, own_host, tmp_path):
    fill_on_demand(own_host, is_full=False)
    child = at_a_question(PocketChild(new_page(), own_host.url))
    number, answer = child.view["move"], child.next_move()

    refusal = child.move(**answer, isFull=True)
    assert "this device is full" in refusal["error"]
    assert child.rows(tmp_path / "data") == []
    assert child.send("resume")["move"] == number

    assert child.move(**answer, isFull=False)["move"] == number + 1
    assert [row.answer for row in child.rows(tmp_path / "data")] == [answer["typed"]]


def test_an_update_waits_for_the_next_visit_and_the_game_goes_on(new_page, own_host, tmp_path):
    child = at_a_question(PocketChild(new_page(), own_host.url))
    page, files = child.page, own_host.folder / "files"
    wait_until_kept_offline(page)
    old = next(files.glob("*/pocket")).parent
    code = {path.relative_to(old).as_posix(): path.read_bytes() for path in old.rglob("*.*")}
    packs = {path.name.partition("-")[0]: path.read_bytes() for path in files.glob("*.bin")}
    write_site(own_host.folder, site_files({**code, "new.txt": b"new"}, packs, {}))
    assert not old.exists()
    own_host.asked.clear()
    page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 20));
    }""")
    assert not [path for path in own_host.asked if path.endswith(".bin")]
    own_host.stop()

    answer = child.next_move()
    view = child.move(**answer)
    page.reload(wait_until="commit")
    page.wait_for_function("old => window.settings && !settings.text.includes(old)", arg=old.name)
    wait_for_python(page)
    assert Board(page).moves == view["move"]
    assert [row.answer for row in child.rows(tmp_path / "data")] == [answer["typed"]]
    kept = page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(one => one.url)"
    )
    assert kept
    assert not [address for address in kept if old.name in address]


def test_the_same_moves_give_the_same_rows_as_on_a_server(new_page, static_host, tmp_path):
    child = PocketChild(new_page(timezone_id="Europe/Paris"), static_host.url)
    child.enrol()
    child.send("start")
    folder = stored_folder(child.page, tmp_path / "server")
    twin = Sitting(folder, all_pupils(folder)[0])
    twin.send("resume")
    while not child.view["end"]:
        move, question = child.next_move(), child.view["question"]
        if question and not question["tries"] and child.view["move"] % 3 == 0:
            move["typed"] += 1
        assert child.move(**move)["question"] == twin.move(**move)["question"]
    rows = child.rows(tmp_path / "pocket")
    assert {row.correct for row in rows} == {0, 1}
    assert [row[2:] for row in rows] == [row[2:] for row in twin.rows]
    assert rows[0].time.isoformat()[-6:] in ("+01:00", "+02:00")


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("pocket-store-*.json")), ids=lambda path: path.stem
)
def test_what_a_release_has_stored_opens_whole(path, new_page, static_host, tmp_path):
    fixture, page = json.loads(path.read_text("utf-8")), new_page()
    write_store(page, static_host.url, fixture["store"])
    child = PocketChild(page, static_host.url)
    assert {key: child.view[key] for key in fixture["view"]} == fixture["view"]
    answer = child.next_move()
    child.move(**answer)
    assert child.send("home")["stars"] == fixture["stars"] + 1
    typed = [row.answer for row in child.rows(tmp_path / "data")]
    assert typed == [*fixture["typed"], answer["typed"]]
