import pytest
from playwright.sync_api import expect

from benchmarks.journey import trial_setup
from tests.browser.board import SIZES
from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.pupil.travelling import pass_stages
from trainer_app.content import journey, levels
from trainer_app.records.school.pupils import Pupil, add_pupil

PHONES = [(360, 640), (640, 360)]


def faults_of(board, sizes=(*PHONES, *SIZES)):
    faults = board.serious_accessibility_faults()
    for width, height in sizes:
        board.page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}×{height}: {fault}" for fault in board.layout_faults()]
    return faults


def test_a_child_meets_a_rival_from_the_map_and_goes_straight_on(new_board, folder):
    pupil = add_pupil(folder, Pupil("", "Léa", language="de"))
    pass_stages(Sitting(folder, pupil), ["first_steps", "twins"])
    board = new_board(pupil)
    board.rules = trial_setup(journey().stages["snail_sums"], levels()["ce1"], "").rules
    board["new-game"].wait_for()
    assert faults_of(board) == []
    board["journey"].click()
    expect(board["stage-snail_sums"]).to_have_attribute("aria-current", "step")
    expect(board["stage-clover"]).to_be_disabled()
    assert faults_of(board) == []
    board["land-after"].click()
    expect(board["walker"]).to_have_count(0)
    board["play-stage"].click()
    expect(board["says"]).to_contain_text("nur einmal")
    expect(board["goal"]).to_contain_text("Lento")
    board.play()
    expect(board["crowns"]).to_have_attribute("aria-label", "3 Kronen")
    assert faults_of(board, [PHONES[0], *SIZES]) == []
    board["play-next"].click()
    expect(board["goal"]).to_contain_text("Hol mehr als")
    expect(board["says"]).to_have_count(0)


@pytest.mark.parametrize(("level", "language"), [("cp", "fr"), ("cm", "de")])
def test_the_islands_questions_fit_a_small_phone(new_board, folder, level, language):
    pupil = add_pupil(folder, Pupil("", "Léa", level=level, language=language))
    path = list(journey().stages)
    pass_stages(Sitting(folder, pupil), path[: path.index("logbook")])
    board = new_board(pupil, size=(360, 640))
    board.rules = trial_setup(journey().stages["logbook"], levels()[level], "").rules
    board["journey"].click()
    expect(board["stage-logbook"]).to_have_attribute("aria-current", "step")
    faults = board.layout_faults()
    board["play-stage"].click()
    total = board.play(before_answer=lambda: faults.extend(board.layout_faults()))
    rows = board.rows()
    assert faults == []
    assert {"triple", "mean"} <= {row["kind"] for row in rows}
    points = [int(row["expected"]) for row in rows if row["kind"] == "box"]
    assert total == sum(points) + 2 * points[3]
