"""What is heard, through a stand-in for Safari's audio, and each sound as it is rendered."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import SMALL_PHONE, Board
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil

# Like Safari's, it runs only once resumed inside a real tap or key, and a phone call interrupts it.
SAFARI = """
window.contexts = [];
window.heard = [];
let gesture = null;
for (const type of ["click", "keydown"]) addEventListener(type, (event) => (gesture = event), true);
window.AudioContext = class {
  state = "suspended";
  constructor() { contexts.push(this); }
  resume() {
    if (!gesture?.isTrusted || gesture.eventPhase === Event.NONE) return new Promise(() => {});
    return new Promise((done) => setTimeout(() => done((this.state = "running"))));
  }
  async close() { this.state = "closed"; }
};"""
NOTING_INSTRUMENT = """window.hasInstrument = true;
export function perform(context, name, { count, volume }) {
  heard.push([name, count, context.state !== "running" && "stopped", volume < 1 && "low"].filter(Boolean).join(" "));
}"""
TAKE_HEARD = "() => new Promise((done) => setTimeout(() => done(heard.splice(0)), 30))"

MEASURE = """async (files) => {
  const [{ perform }, { SOUNDS }] = await Promise.all(
    ["instrument", "sounds"].map((name) => import(`${files}/lazy/sound/${name}.js`)));
  const RATE = 44100, WINDOW = RATE / 10, figures = {};
  const render = async (...names) => {
    const context = new OfflineAudioContext(1, 2 * RATE, RATE);
    for (const name of names) perform(context, name, { count: 5 });
    const samples = (await context.startRendering()).getChannelData(0);
    let peak = 0, energy = 0, loudest = 0, all = 0, slope = 0, last = 0;
    samples.forEach((sample, index) => {
      peak = Math.max(peak, Math.abs(sample));
      energy += sample ** 2 - (samples[index - WINDOW] ?? 0) ** 2;
      loudest = Math.max(loudest, energy);
      all += sample ** 2;
      slope += (sample - (samples[index - 1] ?? 0)) ** 2;
      if (Math.abs(sample) > 0.001) last = index;
    });
    return {
      peak,
      decibels: 10 * Math.log10(loudest / WINDOW),
      hertz: (Math.sqrt(slope / all) * RATE) / (2 * Math.PI),
      seconds: last / RATE,
    };
  };
  for (const name in SOUNDS) figures[name] = await render(name);
  return [figures, await render("yams", "gain", "key")];
}"""


class Listener(Board):
    def heard(self):
        return self.page.evaluate(TAKE_HEARD)

    def is_on(self, is_on):
        expect(self["mute"]).to_have_attribute("aria-pressed", str(is_on).lower())

    def wait_for_audio(self):
        """The instrument is fetched at the first tap."""
        self.page.wait_for_function("() => window.hasInstrument")


@pytest.fixture
def listen(new_page, server, folder):
    def open_board(pupil, **options):
        page = new_page(**options)
        page.add_init_script(SAFARI)
        page.route(
            "**/instrument.js",
            lambda route: route.fulfill(body=NOTING_INSTRUMENT, content_type="text/javascript"),
        )
        return Listener.of(pupil, folder, server, page)

    return open_board


def test_each_moment_of_a_game_has_its_sound_and_audio_waits_for_a_tap(listen):
    board = listen(Pupil("", "Léa", level="ce2", rules="yams-mini"))
    expect(board["new-game"]).to_be_visible()
    assert board.page.evaluate("contexts.length") == 0
    board.start().wait_for_audio()
    board.is_on(True)
    board.move("roll")
    for place in (0, 1, 2, 2):
        board["die"].nth(place).click()
    board.move("roll")
    assert board.heard() == ["dice 5", "keep", "keep", "keep", "release", "dice 3"]

    board.move(f"box-{board.best_box()}")
    for number, reply in ((board.right_answer() + 1, "wrong"), (board.right_answer(), "right")):
        board.answer(number)
        assert board.heard() == ["key"] * len(str(number)) + [reply]

    board.page.evaluate("contexts.at(-1).state = 'interrupted'")
    while board.phase() == "question":
        board.hurry_through(*board.keys_for(board.right_answer()), "key-ok")
    assert board.heard() == []
    board.move("roll")
    assert board.heard() == ["dice 5"]

    board.play()
    heard = board.heard()
    assert "star" in heard
    assert heard.count("end") == 1
    assert "wrong" not in heard
    board.page.reload()
    board["mute"].wait_for()
    assert board.heard() == []


def test_mute_is_remembered_and_a_classrooms_tablet_is_silent_for_each_new_child(
    listen, server, folder
):
    board = listen(Pupil("", "Léa", level="ce2"), size=SMALL_PHONE).start()
    page = board.page
    board.is_on(True)
    board["mute"].click()
    assert page.evaluate("contexts.map((one) => one.state)") == ["closed"]
    page.reload()
    board.is_on(False)
    board.move("roll")
    assert page.evaluate("contexts.length") == 0
    board["mute"].click()
    board.wait_for_audio()
    board.move("roll")
    assert board.heard()[-1] == "dice 5"

    def in_a_classroom(route):
        route.fulfill(json={**route.fetch().json(), "setUp": "classroom"})

    page.route("**/yams/play", in_a_classroom)
    page.reload()
    board.is_on(False)
    board["mute"].click()
    page.reload()
    board.is_on(True)
    page.goto(server.url + link_of(folder, add_pupil(folder, Pupil("", "Tom")).id))
    board.start().is_on(False)
    page.goto(server.url + link_of(folder, board.pupil.id))
    board.is_on(False)


def test_a_timed_check_sounds_the_same_for_right_and_wrong(listen):
    board = listen(Pupil("", "Léa", level="ce1"))
    for test_id in (
        "parents",
        "fold-checks",
        "check-fluency_addition",
        "start-check",
    ):
        board[test_id].click()
    board.wait_for_audio()
    for error in (0, 1):
        board.answer(number := board.right_answer() + error)
        assert board.heard() == ["key"] * len(str(number))


def test_the_robots_dice_rattle_and_sounds_are_low_under_a_voice(listen):
    board = listen(Pupil("", "Léa", level="ce2", rules="yams-mini"))
    for test_id in ("together", "robot-clever", "start-together"):
        board[test_id].click()
    board.wait_for_audio()
    board.page.evaluate("Object.defineProperty(speechSynthesis, 'speaking', { value: true })")
    board.move("roll")
    assert board.heard() == ["dice 5 low"]
    board.move(f"box-{board.best_box()}")
    while board.phase() == "question":
        board.hurry_through(*board.keys_for(board.right_answer()), "key-ok")
    assert "dice 5 low" in board.heard()


def test_a_bonus_a_yams_and_a_gain_each_have_their_sound(listen):
    board = listen(Pupil("", "Léa", level="ce2", rules="yams-mini")).start()
    board.wait_for_audio()
    cheers = ["bonus", "yams", "caught"]

    def with_luck(route):
        view = route.fetch().json()
        if view.get("answered") and cheers:
            view["answered"]["cheer"] = cheers.pop(0)
        route.fulfill(json=view)

    board.page.route("**/yams/play", with_luck)
    board.play()
    heard = [name for name in board.heard() if name not in ("key", "star", "dice 5")]
    assert heard == ["bonus", "yams", "caught", "end", "gain"]


def test_a_game_goes_on_where_there_is_no_audio_and_no_storage(new_page, server, folder):
    page = new_page()
    page.add_init_script(
        "delete window.AudioContext; Object.defineProperty(window, 'localStorage', {value: null})"
    )
    board = Listener.of(Pupil("", "Léa"), folder, server, page).start()
    board.move("roll")
    board["mute"].click()
    board.is_on(False)


def test_no_sound_clips_and_a_wrong_answer_is_softer_and_lower_than_a_star(new_board):
    page = new_board(Pupil("", "Léa")).page
    script = page.locator("link[href$='/board/core/app.js']").evaluate("link => link.href")
    sounds, together = page.evaluate(MEASURE, script.removesuffix("/core/app.js"))
    print(*(f"{name}: {figures}" for name, figures in sounds.items()), together, sep="\n")
    assert together["peak"] < 1
    for name, sound in sounds.items():
        assert 0.03 < sound["peak"] < 0.7, name
        assert sound["seconds"] < 1.5, name
    wrong, star, key = sounds["wrong"], sounds["star"], sounds["key"]
    assert key["decibels"] < wrong["decibels"] < star["decibels"] - 6
    assert wrong["hertz"] < star["hertz"]
    assert key["seconds"] < 0.06


def test_on_a_phone_the_name_fits_beside_the_mute_button_and_the_rules_are_in_the_pause(new_board):
    board = new_board(Pupil("", "Charlotte"), size=SMALL_PHONE).start()
    expect(board["mute"]).to_be_in_viewport(ratio=1)
    assert board["player"].locator("bdi").evaluate("name => name.scrollWidth <= name.clientWidth")
    board["pause"].click()
    board["pause-rules"].click()
    expect(board.page.locator(".rule-lists")).to_be_visible()
