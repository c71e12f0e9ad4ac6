"""Every topic and check goes home in the homework link, and comes back done in a hand-in file."""

from datetime import timedelta

import pytest

from exercises.topics.catalogue import TOPICS
from tests.trainer_app.pupil.sitting import PocketSitting
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.work_done import status_of
from trainer_app.records.intake.hand_in import read_deliveries, take_in
from trainer_app.records.links.making import child_link, homework_link
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.assignments import CHECKS, Task, all_assignments, assign
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder

SITE = "https://school.example/yams/"


@pytest.mark.parametrize(
    "topics", [list(TOPICS), *([check] for check in CHECKS)], ids=lambda topics: topics[0]
)
def test_work_goes_home_and_comes_back_done(folder, tmp_path, topics):
    pupil, today = add_pupil(folder, Pupil("", "Léa", level="ce2")), times.now().date()
    assign(folder, [pupil.id], [Task(1, topic) for topic in topics], today + timedelta(3))
    home = Folder(tmp_path / "home", is_shared=False)
    for link in (child_link(folder, pupil, SITE), homework_link(folder, "", SITE)):
        open_link(home, link)
    child = PocketSitting(home, pupil)
    assert [(one["topic"], one["done"]) for one in child.send("home")["work"]] == [
        (topic, 0) for topic in topics
    ]
    for topic in topics:
        child.send("practise", topic=topic)
        while not child.view["end"]:
            [journal] = child.host.games.of(pupil.id)
            do = "timed" if "msLeft" in child.view else "answer"
            child.move(do=do, typed=journal.state.asking.question.answer, ms=9000)
    assert {one["done"] for one in child.send("home")["work"]} == {1}
    [work] = all_assignments(folder)
    assert status_of(folder, work, today).done == []
    file = child.send("hand-in")
    take_in(folder, *read_deliveries(file["text"].encode(), file["name"]), pupil.id)
    assert status_of(folder, work, today).done == [pupil.id]
    assert read_answers(folder, pupil.id) == child.rows
