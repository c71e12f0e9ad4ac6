from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.board import Board
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times


def test_a_child_sees_a_fourth_task_and_which_work_is_late(new_page, server, folder):
    pupil, today = add_pupil(folder, Pupil("", "Léa")), times.now().date()
    assign(folder, [pupil.id], [Task(2), Task(1, "table_4")], today - timedelta(4))
    assign(folder, [pupil.id], [Task(1), Task(2, "column_addition")], today + timedelta(3))
    board = Board.of(pupil, folder, server, new_page(), is_new=True)
    expect(board["task"]).to_have_count(4)
    expect(board["task"].first).to_contain_text("en retard")
    expect(board["task"].last).not_to_contain_text("en retard")
    expect(board["task"].last).to_be_in_viewport()
    assert board.faults_at_every_size() == []
    assert board.controls() == ["work", "play-next", "new-game", "change-player", "parents"]
    board.page.set_viewport_size({"width": 360, "height": 400})
    expect(board["parents"]).to_be_in_viewport(ratio=1)
    board["work"].click()
    board["start-task"].last.click()
    expect(board["question"]).to_have_attribute("data-entry", "right-to-left")
