"""A family's side of the pocket edition: links, handing in, a copy, and removing a player."""

import json
from base64 import b64decode
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from benchmarks.pocket_harness import PocketChild, read_store
from tests.browser.board import PHONE, Board
from trainer_app.records.intake.hand_in import read_deliveries
from trainer_app.records.links.making import child_link, homework_link
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times

SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async (data) => {
    if (!window.isAccepted) throw new DOMException("", "AbortError");
    window.shared = [Object.keys(data), data.files[0].type, await data.files[0].text()];
  };
}"""


@pytest.fixture
def lea(folder):
    pupil = add_pupil(folder, Pupil("", "Léa <b>", level="cp"))
    tasks = [Task(1), Task(2, "addition_facts"), Task(1, "complements")]
    assign(folder, [pupil.id], tasks, times.now().date() + timedelta(3))
    return pupil


def downloaded(board, test_id):
    with board.page.expect_download() as download:
        board[test_id].click()
    return download.value


def test_a_family_opens_its_links_shares_the_work_and_moves_it(new_page, static_host, folder, lea):
    site, home = static_host.url, Board(new_page(PHONE, locale="fr-FR"), lea.rules_id)
    link = child_link(folder, lea, site)
    home.page.goto(link[:-9])
    expect(home["notice"]).to_contain_text("lien", timeout=60_000)
    expect(home["add-player"]).to_be_visible()
    expect(home["teacher"]).to_have_count(0)
    home.page.goto(link)
    expect(home.page.get_by_role("heading")).to_contain_text("Léa <b>")
    expect(home["hand-in"]).to_have_attribute("data-news", "false")
    assert home.page.url == site

    assert len(home.controls()) <= 7
    home["parents"].click()
    expect(home["may-be-erased"]).to_be_visible()
    home["fold-game"].click()
    expect(home["teachers-game"]).to_be_visible()
    home["fold-link"].click()
    assert home.faults_at_every_size() + home.serious_accessibility_faults() == []
    home["pasted-link"].fill(f"Devoirs : {homework_link(folder, '', site)}.")
    home["open-link"].click()
    expect(home["task"]).to_have_count(3)
    assert len(home.controls()) <= 7
    home["notice"].get_by_role("button").click()  # The screen has moved down to make room for it.
    assert home.faults_at_every_size() + home.serious_accessibility_faults() == []

    home.start().play()
    assert home.faults_at_every_size() == []
    home.page.evaluate(SHARE_SHEET)
    home["hand-in"].click()
    expect(home["hand-in"]).to_be_enabled()
    expect(home["hand-in"]).to_have_attribute("data-news", "true")
    home.page.evaluate("window.isAccepted = true")
    home["hand-in"].click()
    expect(home["hand-in"]).to_have_attribute("data-news", "false")
    fields, kind, text = home.page.evaluate("window.shared")
    assert (fields, kind) == (["files"], "text/plain")
    assert [row.answer for row in read_deliveries(text.encode(), "")[0].rows] == home.typed

    home["notice"].get_by_role("button").click()
    home["pause"].click()
    home["parents"].click()
    home["fold-device"].click()
    copy, other = downloaded(home, "save-copy"), Board(new_page(PHONE))
    other.page.goto(site)
    other["family"].click(timeout=60_000)
    other["load-copy"].set_input_files(copy.path())
    other[f"pupil-{lea.id}"].click()
    expect(other["task"].last).to_contain_text("1/1")
    file = downloaded(other, "hand-in")
    assert file.suggested_filename.endswith(".txt")
    assert json.loads(file.path().read_bytes()) | {"made": ""} == json.loads(text) | {"made": ""}
    expect(other["hand-in"]).to_contain_text("Un adulte doit")
    other.page.reload()
    expect(other["hand-in"]).to_have_attribute("data-news", "true")
    other["parents"].click(timeout=60_000)
    other["was-sent"].click(timeout=60_000)
    expect(other["hand-in"]).to_have_attribute("data-news", "false")
    expect(other["was-sent"]).to_have_count(0)
    expect(other["print"]).to_have_count(0)

    for test_id in ("fold-device", "remove-player", "erase"):
        other[test_id].click()
    expect(other["notice"]).to_contain_text("Rien n’a été effacé")
    other["typed"].fill("effacer")
    other["erase"].click()
    expect(other["add-player"]).to_be_visible()
    store = read_store(other.page)
    content = b"".join(b64decode(piece) for _, _, piece in store["pieces"])
    assert lea.id not in f"{store} {content}"
    assert lea.name.encode() not in content


def test_a_child_with_no_school_has_no_reminder_and_a_parent_can_make_the_file(
    new_page, static_host
):
    home = Board(new_page(PHONE, locale="fr-FR"))
    child = PocketChild(home.page, static_host.url)
    child.enrol()
    home.page.reload()
    home["parents"].click(timeout=60_000)
    file = downloaded(home, "send-work")
    assert len(read_deliveries(file.path().read_bytes(), "")) == 1
    expect(home["fold-goal"]).to_be_visible()
    expect(home["hand-in"].or_(home["was-sent"])).to_have_count(0)
