from playwright.sync_api import expect

from tests.stages.together.test_together import set_up
from trainer_app.records.school.pupils import Pupil, add_pupil

SHORT = b'faces=[1,2,3,4,5,6]\nbox=[{id="chance",figure="any",count="all"}]'
RETURN_TO_THE_TAB = "document.dispatchEvent(new Event('visibilitychange'))"


def places(board, selector):
    return board["die"].evaluate_all(
        "(dice, selector) => dice.flatMap((die, place) => die.matches(selector) ? [place] : [])",
        selector,
    )


def test_only_the_advised_dice_stay_held(new_board):
    board = new_board(Pupil("", "Léa", rules="yams-mini")).start()
    for box in board.rules.boxes:
        board.move("roll")
        for die in board["die"].all():
            die.click()
        board["coach"].click()
        expect(board.page.locator(".coached")).to_be_visible()
        if not board.page.locator(".chosen").count():
            break
        # The coach named a box, which is rare on a first roll: try the next turn.
        board.move(f"box-{box.id}")
        while (phase := board.phase()) in ("question", "continue"):
            board.answer(board.right_answer()) if phase == "question" else board.move(phase)
    assert places(board, "[aria-pressed=true]") == places(board, ".advised") != [0, 1, 2, 3, 4]


def test_each_friend_has_their_own_review_which_outlasts_a_return_to_the_tab(new_board, folder):
    folder.replace(folder.root / "rules/short.toml", SHORT)
    tom = add_pupil(folder, Pupil("", "Tom", language="de"))
    zoe = add_pupil(folder, Pupil("", "Zoé", language="en"))
    board = new_board(Pupil("", "Léa", rules="short", coach=False))
    set_up(board, f"friend-{tom.id}", f"friend-{zoe.id}", "guests-plus")
    board.play()
    board["coach"].click()
    review = board.page.get_by_role("dialog")
    expect(review).to_contain_text("Für wen?")
    expect(review.locator("[data-testid^=seat-]")).to_have_text(["Tom", "Zoé"])
    board["seat-2"].click()
    expect(review).to_contain_text("For whom?")
    before = review.inner_text()
    with board.page.expect_response(lambda reply: "resume" in (reply.request.post_data or "")):
        board.page.evaluate(RETURN_TO_THE_TAB)
    assert board.faults_at_every_size() == []
    assert review.inner_text() == before
    assert "You:" in before or "nothing to say" in before
    expect(board["game-over"]).to_contain_text("Rejouer")
