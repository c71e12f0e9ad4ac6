"""The pocket edition's screens. Its Python answers from this process, which needs no build."""

import json
import mimetypes
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.board import PHONE, Board
from tests.trainer_app.pupil.sitting import PocketHost, PocketSitting
from trainer_app.board_files import board_files, plain_page
from trainer_app.pupil.replying import respond
from trainer_app.records.links.making import child_link, homework_link
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.hand_in import read_deliveries

SITE = "http://localhost/site/"
START = """
import { startBoard } from "./board/start.js";
startBoard(document.getElementById("board"), {
  post: async (request) => JSON.parse(await window.respond(JSON.stringify(request))),
  addressOf: (path) => path,
  catalogue: fetch("catalogue.json").then((response) => response.json()),
});
"""
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async (data) => {
  if (!window.isAccepted) throw new DOMException("", "AbortError");
  window.shared = [Object.keys(data), data.files[0].type, await data.files[0].text()];
};
"""


class Device(Board):
    def __init__(self, page, root):
        super().__init__(page)
        self.host, self.cookie = PocketHost(Folder(root), lambda _: None), ""
        self.files = {**board_files(), "": plain_page("./main.js"), "main.js": START}
        page.expose_function("respond", self._respond)
        page.route("**/*", self._serve)

    def _respond(self, body):
        status, table, self.cookie = respond(self.host, self.cookie, body.encode())
        return json.dumps(table if status == 200 else {**table, "status": status})

    def _serve(self, route):
        path = route.request.url.removeprefix(SITE)
        kind = mimetypes.guess_type(path)[0] or "text/html; charset=utf-8"
        route.fulfill(body=self.files[path], content_type=kind)

    def finish(self, pupil, action):
        child = PocketSitting(self.host.folder, pupil)
        child.host = self.host
        child.send(action)
        game = child.finish_game()["game"]
        self.page.evaluate("game => sessionStorage.setItem('yams-game', game)", game)
        self.page.reload()

    def downloaded(self, test_id):
        with self.page.expect_download() as download:
            self[test_id].click()
        return download.value


@pytest.fixture
def device(new_page, tmp_path):
    return lambda name="home": Device(new_page(PHONE), tmp_path / name)


@pytest.fixture
def lea(folder):
    pupil = add_pupil(folder, Pupil("", "Léa <b>", level="cp"))
    tasks = [Task(1), Task(2, "addition_facts"), Task(1, "complements")]
    assign(folder, [pupil.id], tasks, times.now().date() + timedelta(3))
    return pupil


def test_links_open_from_the_address_and_pasted_and_a_cut_one_is_refused(device, folder, lea):
    home, link = device(), child_link(folder, lea, SITE)
    home.page.goto(link[:-9])
    expect(home["notice"]).to_contain_text("lien")
    expect(home["add-player"]).to_be_visible()
    expect(home["teacher"]).to_have_count(0)
    home.page.goto(link)
    expect(home.page.get_by_role("heading")).to_contain_text("Léa <b>")
    assert home.page.url == SITE
    home["may-be-erased"].click()
    assert home.faults_at_every_size() + home.serious_accessibility_faults() == []
    home["pasted-link"].fill(f"Devoirs : {homework_link(folder, '', SITE)}.")
    home["open-link"].click()
    expect(home["task"]).to_have_count(3)
    assert home.faults_at_every_size() + home.serious_accessibility_faults() == []
    home["progress"].click()
    expect(home["advice"]).to_be_visible()
    expect(home["print"]).to_have_count(0)


def test_work_is_new_until_it_is_shared_and_a_copy_moves_it(device, folder, lea):
    home = device()
    home.page.add_init_script(SHARE_SHEET)
    home.page.goto(child_link(folder, lea, SITE))
    expect(home["hand-in"]).to_have_attribute("data-news", "false")
    home.finish(lea, "start")
    expect(home["game-over"]).to_be_visible()
    assert home.faults_at_every_size() == []
    home["hand-in"].click()
    expect(home["hand-in"]).to_be_enabled()
    expect(home["hand-in"]).to_have_attribute("data-news", "true")
    home.page.evaluate("window.isAccepted = true")
    home["hand-in"].click()
    expect(home["hand-in"]).to_have_attribute("data-news", "false")
    fields, kind, text = home.page.evaluate("window.shared")
    assert (fields, kind) == (["files"], "text/plain")
    assert len(read_deliveries(text.encode(), "")[0].games) == 1

    home["notice"].get_by_role("button").click()
    home["pause"].click()
    home["family"].click()
    copy, other = home.downloaded("save-copy"), device("other")
    other.page.goto(SITE)
    other["family"].click()
    other["load-copy"].set_input_files(copy.path())
    other[f"pupil-{lea.id}"].click()
    file = other.downloaded("hand-in")
    assert (file.suggested_filename[-4:], file.path().read_text("utf-8")) == (".txt", text)
