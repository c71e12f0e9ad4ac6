"""The week's marks and the parents' page, in a browser."""

from playwright.sync_api import expect

from tests.browser.board import PHONE, Board
from tests.trainer_app.spaces.hosted import Hosted
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil


def test_a_family_sets_its_goal_and_the_childs_marks_follow(new_page, server, folder):
    add_pupil(folder, Pupil("", "Tom <b>"))
    board = Board.of(Pupil("", "Léa", level="cp"), folder, server, new_page(PHONE), is_new=True)
    marks, news = board["week"].locator("i"), board[f"news-{board.pupil.id}"]
    expect(marks).to_have_count(3)
    expect(board["first-check"]).to_be_visible()
    board["parents"].click()
    expect(board["week-news"]).to_have_count(2)
    for test_id in ("fold-goal", "goal-days-7", "goal-questions-5"):
        news.get_by_test_id(test_id).click()
    expect(news).to_contain_text("5 calculs par jour, 7 jours par semaine")
    assert board.faults_at_every_size() + board.serious_accessibility_faults() == []
    board["close"].click()
    expect(marks).to_have_count(7)
    assert board.faults_at_every_size() + board.serious_accessibility_faults() == []

    board.start().play()
    expect(board["week"]).to_have_accessible_name("Ta semaine\u00a0: 1 jour sur 7.")
    assert board.faults_at_every_size() == []
    board["pause"].click()
    board["parents"].click()
    expect(news).to_contain_text("1 jour réussi")
    for test_id in ("fold-goal", "goal-days-0"):
        news.get_by_test_id(test_id).click()
    expect(board["week"]).to_have_count(0)


def test_a_sister_and_a_brother_change_places_without_scanning(new_page, tmp_path):
    with Hosted(tmp_path / "spaces") as server:
        folder = server.space_of("a teacher")
        lea, tom = (add_pupil(folder, Pupil("", name)) for name in ("Léa", "Tom"))
        board = Board(new_page(PHONE))
        for count, pupil in enumerate((lea, tom), 1):
            board.page.goto(server.url + link_of(folder, pupil.id))
            board["parents"].click()
            board["keep-child"].click()
            expect(board["forget-child"]).to_have_count(count)
        expect(board["fold-goal"]).to_have_count(0)
        for test_id in ("close", "change-player", f"pupil-{lea.id}"):
            board[test_id].click()
        expect(board.page.get_by_role("heading")).to_contain_text("Léa")
