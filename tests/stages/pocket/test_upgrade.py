"""A browser's store and a family's copy of format 1, and a store that cannot be opened."""

import json
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.pocket_harness import PocketChild, read_store, stored_folder, write_store
from tests.stages.pocket.full_store import fill_on_demand
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.upkeep.backup import read_backup
from trainer_app.records.upkeep.check import find_problems

FIXTURES = Path(__file__).parents[2] / "fixtures/format-1-whole"
OLD = json.loads((FIXTURES / "pocket-store.json").read_bytes())
FAMILY = json.loads((FIXTURES / "expected.json").read_bytes())["family"]["pupils"]


def with_store(page, host, store=OLD["store"]):
    write_store(page, host.url, store)
    return page


def assert_holds(folder, pupils):
    assert find_problems(folder) == []
    assert {pupil.id for pupil in all_pupils(folder)} == set(pupils)
    for one in pupils:
        assert [row.id for row in read_answers(folder, one)] == FAMILY[one]["answer_ids"]
        assert len(read_games(folder, one)) == len(FAMILY[one]["games"])


def paths_in(store):
    return {path.partition("/")[0] for path, _, _ in store["pieces"]}


def test_the_upgrade_is_stored_whole_and_a_removed_player_leaves_no_trace(
    new_page, static_host, tmp_path
):
    child = PocketChild(with_store(new_page(), static_host), static_host.url)
    assert {key: child.view[key] for key in OLD["view"]} == OLD["view"]
    store = read_store(child.page)
    assert store["state"]["format"] == 2
    assert store["state"]["revision"] == OLD["store"]["state"]["revision"] + 1
    assert paths_in(store) == {"backups", "format.json", "yams.sqlite3"}
    assert_holds(stored_folder(child.page, tmp_path / "data"), FAMILY)

    lea = child.view["pupil"]["id"]
    assert "error" not in child.send("remove", typed="effacer")
    store = read_store(child.page)
    assert paths_in(store) == {"format.json", "yams.sqlite3"}
    content = b"".join(b64decode(piece) for _, _, piece in store["pieces"])
    content += json.dumps(store["state"]).encode()
    traces = [lea, "Léa", "u00e9a", OLD["view"]["game"], *FAMILY[lea]["answer_ids"]]
    assert [trace for trace in traces if trace.encode() in content] == []
    assert_holds(stored_folder(child.page, tmp_path / "data"), FAMILY.keys() - {lea})


def test_a_full_store_stays_as_it_was_and_two_tabs_then_upgrade_it_once(
    new_page, own_host, tmp_path
):
    fill_on_demand(own_host, is_full=True)
    one = PocketChild(with_store(new_page(), own_host), own_host.url)
    other = PocketChild(one.page.context.new_page(), own_host.url)
    answer = one.next_move()
    assert "plein" in one.move(**answer)["error"]
    copy = b64decode(one.send("save-copy")["base64"])
    assert_holds(read_backup(copy, "copy.zip").records, FAMILY)
    assert read_store(one.page) == OLD["store"]

    # Each tab now holds an upgrade of its own in memory.
    assert one.move(**answer, isFull=False)["move"] == OLD["view"]["move"] + 1
    assert other.send("resume", isFull=False)["move"] == OLD["view"]["move"] + 1
    assert [row.answer for row in one.rows(tmp_path / "data")] == [*OLD["typed"], answer["typed"]]
    assert len(list((tmp_path / "data/backups").iterdir())) == 1


def test_a_home_screen_that_an_older_release_saved_is_never_drawn(new_page, static_host):
    older = {"release": "older", "view": json.dumps({"screen": "home"})}
    store = {**OLD["store"], "state": {**OLD["store"]["state"], "firstScreen": older}}
    child = PocketChild(with_store(new_page(), static_host, store), static_host.url)
    expect(child.page.get_by_test_id("question")).to_be_visible()


def test_a_copy_of_either_format_loads_whole_and_once(new_page, static_host, tmp_path):
    def device_with(*copies):
        child = PocketChild(new_page(), static_host.url)
        for copy in copies:
            assert "error" not in child.send("load-copy", name="copy.zip", base64=copy)
            assert_holds(stored_folder(child.page, tmp_path / "data"), FAMILY)
        return child

    older = b64encode((FIXTURES / "copy.zip").read_bytes()).decode()
    device_with(device_with(older).send("save-copy")["base64"], older)


@pytest.mark.parametrize(
    ("format", "content", "said"),
    [(3, b"", "Yams could not go on"), (2, b"damaged" * 999, "Tell a grown-up")],
    ids=["newer", "damaged"],
)
def test_a_store_that_cannot_be_opened_gets_a_sentence_and_is_left_alone(
    new_page, static_host, format, content, said
):
    files = {"format.json": b'{"format": %d}' % format, "yams.sqlite3": content}
    store = {
        "state": {"format": format, "revision": 9, "cookie": "", "firstScreen": None},
        "pieces": [[path, 0, b64encode(raw).decode()] for path, raw in files.items()],
    }
    page = with_store(new_page(locale="en-GB"), static_host, store)
    page.goto(static_host.url)
    expect(page.get_by_text(said).first).to_be_visible(timeout=60_000)
    assert read_store(page) == store
