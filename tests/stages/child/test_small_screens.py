"""Where notices, cheers and the score sheet's rows are drawn, from a small phone to a laptop."""

from itertools import product

from playwright.sync_api import expect

from tests.browser.test_layout import CATCH_THE_APP
from trainer_app.content import shipped_rules
from trainer_app.records.school.comfort import Comfort
from trainer_app.records.school.pupils import Pupil

SIZES = [(360, 640), (640, 330), (820, 1180), (1366, 768)]
LONG_NOTICE = (
    "Dieser Link kommt von einem neueren Yams. Nichts wurde geändert. Bitte mit dem Internet"
    " verbinden, Yams schließen und noch einmal versuchen, sonst der Schule Bescheid sagen."
)
EVERY_NOTICE = (
    "text => { app.offline = app.view.isSimulated = Boolean(text); app.tell(text || null); }"
)
CHEER = "app.play.held = { cheer: 'caught', move: 9, star: true, stars: 1 }; app.draw()"
COVERED = """(table, [selector, expected]) => {
  const messages = [...table.querySelectorAll(selector)];
  if (messages.length !== expected) return [`${messages.length} messages`];
  const meet = (...two) => {
    const [a, b] = two.map((one) => one.getBoundingClientRect());
    return a.bottom > b.top + 1 && a.right > b.left + 1 && b.bottom > a.top + 1 && b.right > a.left + 1;
  };
  for (const one of table.querySelectorAll("*")) one.scrollTop = 0;
  const shown = [...table.querySelectorAll("button, a, input, bdi, h1, h2")].filter(
    (one) => one.checkVisibility({ visibilityProperty: true }) && !one.closest(".notice"));
  // A screen that a notice has squeezed must not ride up over the top bar either.
  const covers = [...messages, ...table.querySelectorAll(".stage > *")];
  return covers.flatMap((cover) => shown
    .filter((one) => (messages.includes(cover) || one.closest(".top-bar")) && meet(cover, one))
    .map((one) => `${cover.className} covers ${one.dataset.testid ?? one.textContent}`));
}"""
OUT_OF_LINE = """(sheet) => {
  const all = (selector) => [...sheet.querySelectorAll(selector)]
    .map((one) => one.getBoundingClientRect()).filter(({ width }) => width);
  const [left, right] = [".box:has(.face)", ".box:has(.sketch)"].map(all);
  const isLevel = (a, b) => Math.abs(a.top - b.top) < 1 && Math.abs(a.bottom - b.bottom) < 1;
  const isSecond = (one) => one.left >= right[0].left - 1;
  const sums = all(".sum"), centre = (one) => one.left + one.width / 2;
  const numbers = all(".points, .value");
  const isPlumb = (column) => column.every((one) => Math.abs(centre(one) - centre(column[0])) < 3);
  return [
    left.some((one, row) => right[row] && !isLevel(one, right[row])) && "boxes",
    sums.filter(isSecond).some((one) => !sums.some((other) => !isSecond(other) && isLevel(one, other))) && "sums",
    !(isPlumb(numbers.filter(isSecond)) && isPlumb(numbers.filter((one) => !isSecond(one)))) && "numbers",
    sheet.matches(".paper") && right.at(-1).top + 40 > innerHeight && "the last box is out of sight",
  ].filter(Boolean);
}"""


def german_board(new_board, **settings):
    board = new_board(Pupil("", "Léa", language="de", **settings))
    board["new-game"].wait_for()
    board.page.evaluate(CATCH_THE_APP)
    return board


def at_each_size(board, selector, script, argument=None):
    faults = []
    for (width, height), comfort in product(SIZES, ([Comfort.LARGE_TEXT], [])):
        board.page.set_viewport_size({"width": width, "height": height})
        board.page.evaluate("comfort => { app.view.comfort = comfort; app.draw(); }", comfort)
        found = board.page.locator(selector).evaluate(script, argument)
        faults += [(width, *comfort, one) for one in found]
    return faults


def test_no_notice_or_cheer_covers_a_name_or_a_button(new_board):
    board = german_board(new_board)
    for taps, arrived in [
        (["new-game", "roll"], "coach"),
        (["box-chance"], "question"),
        (["pause"], "give-up"),
        (["home"], "play-next"),
        (["parents"], "close"),
    ]:
        for test_id in taps:
            board[test_id].click()
        expect(board[arrived]).to_be_visible()
        board.page.evaluate(EVERY_NOTICE, LONG_NOTICE)
        assert at_each_size(board, ".table", COVERED, [".notices > *", 3]) == [], arrived
        board.page.evaluate(EVERY_NOTICE, "")
        if arrived == "question":
            board.page.evaluate(CHEER)
            assert at_each_size(board, ".table", COVERED, [".cheer", 1]) == []
            board.page.evaluate("app.play.held = null; app.draw()")


def test_the_columns_of_every_score_sheet_line_up(new_board):
    one_of_each = {
        (tuple(box.id for box in rules.boxes), bool(rules.bonus)): name
        for name, rules in shipped_rules().items()
    }
    for rules in one_of_each.values():
        board = german_board(new_board, rules=rules).start()
        board.move("roll")
        assert at_each_size(board, ".sheet", OUT_OF_LINE) == [], rules


def test_a_child_gets_the_promised_pause_after_a_roll(new_board):
    board = new_board(Pupil("", "Léa"), hurry=False)
    board.page.clock.install(time=0)
    board.start()
    expect(board["roll"]).to_be_enabled()
    board.page.clock.pause_at(3600)
    board["roll"].press("Enter")
    expect(board["board"]).to_have_attribute("data-move", "1")
    board.page.clock.run_for(399)
    assert board["roll"].is_disabled()
    board.page.clock.run_for(1)
    assert board["roll"].is_enabled()
