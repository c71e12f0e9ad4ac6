import pytest
from playwright.sync_api import expect

from trainer_app.records.school.comfort import Comfort
from trainer_app.records.school.pupils import Pupil

PHONES = [(640, 360), (360, 640)]
CLIPPED_OR_OVERLAPPING = """(main) => {
  const faults = [], all = (selector) => [...main.querySelectorAll(selector)].filter((one) => one.offsetWidth);
  for (const one of [main, ...all(".card, .box-name, .advice, .button")])
    if (one.scrollWidth > one.clientWidth + 1) faults.push(`${one.className} is clipped`);
  const lines = (one) => {
    const range = new Range();
    range.selectNodeContents(one);
    return range.getBoundingClientRect();
  };
  const parts = all(".tray, .advice, .actions, .sheet, .asked, .equation, .squared, .reply, .tools");
  parts.forEach((one, place) => parts.slice(place + 1).forEach((other) => {
    const [a, b] = [lines(one), lines(other)];
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    if (across > 4 && down > 4) faults.push(`${one.className} overlaps ${other.className}`);
  }));
  return faults;
}"""
COUNT_ANIMATIONS = """
window.thrown = 0;
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) { thrown++; return animate.apply(this, given); };
"""


def style(locator, name):
    return locator.evaluate("(one, name) => getComputedStyle(one)[name]", name)


def switch_on(board, *comforts):
    for test_id in ("parents", "fold-comfort"):
        board[test_id].click()
    for comfort in comforts:
        board[f"comfort-{comfort}"].click()
        expect(board[f"comfort-{comfort}"]).to_have_attribute("aria-pressed", "true")
    board["close"].click()


def test_a_parent_stills_the_dice_gives_them_digits_and_clears_the_table(new_board):
    board = new_board(Pupil("", "Léa"), reduced_motion="no-preference")
    page, table = board.page, board.page.locator(".table")
    page.evaluate(f"() => {{{COUNT_ANIMATIONS}}}")
    board.start().move("roll")
    expect(board["die"]).to_have_text([""] * 5)
    assert page.evaluate("thrown") == 5
    assert style(table, "backgroundImage") != "none"

    board["pause"].click()
    board["home"].click()
    switch_on(board, Comfort.NO_MOTION, Comfort.DIGIT_DICE, Comfort.PLAIN_BACKGROUND)
    board["continue"].click()
    board.move("roll")
    expect(board["die"]).to_have_text([str(face) for face in board.dice])
    board.move("box-chance")
    board.answer(99)
    board.move("help")
    assert sorted(board["drawing"].locator(".digit").all_text_contents()) == sorted(
        map(str, board.dice)
    )
    expect(page.locator(".face circle")).to_have_count(0)
    assert (page.evaluate("thrown"), style(board["feedback"], "animationName")) == (5, "none")
    assert style(table, "backgroundImage") == "none"


def test_large_german_text_neither_clips_nor_overlaps_on_a_phone(new_board):
    pupil = Pupil("", "Jo", level="ce2", language="de", comfort=frozenset({Comfort.LARGE_TEXT}))
    board = new_board(pupil).start()

    def check():
        for width, height in PHONES:
            board.page.set_viewport_size({"width": width, "height": height})
            assert board.page.locator("main").evaluate(CLIPPED_OR_OVERLAPPING) == [], width

    board.move("roll")
    check()
    board.move("box-chance")
    for wrong in (97, 98, 99):
        board.answer(wrong)
        check()
    assert float(style(board["hint"], "fontSize").removesuffix("px")) >= 18


@pytest.mark.parametrize("comfort", [(), (Comfort.LARGE_TEXT,)], ids=["usual", "large"])
def test_a_small_phone_shows_the_whole_sheet_either_way_up(new_board, comfort):
    pupil = Pupil("", "Jo", level="ce2", language="de", comfort=frozenset(comfort))
    board = new_board(pupil).start()
    board.move("roll")
    for width, height in PHONES:
        board.page.set_viewport_size({"width": width, "height": height})
        assert board.layout_faults() == [], width
