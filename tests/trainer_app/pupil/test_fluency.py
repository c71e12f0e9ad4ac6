from datetime import timedelta

import pytest

from exercises.messages import YamsError
from exercises.play.fluency import CheckTime
from exercises.questions.calculations import parse_calculation
from tests.trainer_app.pupil.sitting import PocketSitting
from trainer_app.language.translation import words_in
from trainer_app.records.games.finished_games import add_records
from trainer_app.records.games.fluency_results import results_of
from trainer_app.records.links.making import child_link
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.reports.fluency import conditions_text, rate_text

ADDITION = "fluency_addition"


def move(child, **fields):
    return child.send("move", game=child.view["game"], number=child.view["move"], **fields)


def answer(child, ms=2000, off_by=0):
    right = parse_calculation(child.view["question"]["equation"]).answer
    return move(child, do="timed", typed=right + off_by, ms=ms)


def take_check(child, right):
    child.send("practise", topic=ADDITION)
    for _ in range(right):
        answer(child)
    return move(child, do="timed", typed=None, ms=child.view["msLeft"])["end"]


def mark_on_paper(folder, pupil, right):
    record = {"id": "s1", "time": times.now().isoformat(), "mode": "paper", "complete": True}
    result = {"topic": ADDITION, "total": right, "level": pupil.level}
    add_records(folder, pupil.id, [record | result])


def totals(folder, pupil):
    return [[one.total for one in found] for found in results_of(folder, pupil.id).values()]


def test_only_right_answers_in_time_count_and_a_restart_gives_no_time_back(sit, folder):
    child = sit()
    child.send("practise", topic=ADDITION)
    answer(child, 10_000)
    answer(child, 10_000, off_by=1)
    move(child, do="timed", typed=None, ms=10_000)
    child.restart()
    assert child.send("practise", topic=ADDITION)["msLeft"] == 30_000
    assert answer(child, 30_001)["end"]["total"] == 1
    assert [(row.mode, row.correct) for row in child.rows] == [("fluency", 1), ("fluency", 0)]
    assert totals(folder, child.pupil) == [[1]]


@pytest.mark.parametrize(
    "fields",
    [{"do": "help"}, {"do": "answer", "typed": 4}, {"do": "timed", "typed": 4, "ms": -1}],
)
def test_there_is_no_help_and_no_answer_without_its_time(sit, fields):
    child = sit()
    child.send("practise", topic=ADDITION)
    with pytest.raises(YamsError):
        move(child, **fields)


def test_the_child_sees_their_own_best_on_screen_and_nothing_else(sit, folder):
    child = sit()
    take_check(sit(), 9)
    mark_on_paper(folder, child.pupil, 20)
    assert take_check(child, 0) == {"total": 0, "best": None, "isNewBest": False}
    assert take_check(child, 3) == {"total": 3, "best": 3, "isNewBest": True}
    assert take_check(child, 2) == {"total": 2, "best": 3, "isNewBest": False}


def test_a_check_given_up_is_no_result(sit, folder):
    child = sit()
    child.send("practise", topic=ADDITION)
    answer(child)
    move(child, do="give_up")
    assert (totals(folder, child.pupil), len(child.rows)) == ([], 1)


def test_no_clock_travels_in_the_childs_link_and_gives_fifteen_calculations(folder, tmp_path):
    pupil = add_pupil(folder, Pupil("", "Léa", check_time=CheckTime.NO_CLOCK))
    home = Folder(tmp_path / "at-home")
    open_link(home, child_link(folder, pupil, "https://example.org/"))
    child = PocketSitting(home, get_pupil(home, pupil.id))
    assert child.send("practise", topic=ADDITION)["msLeft"] is None
    for _ in range(15):
        answer(child, 100_000)
    assert child.view["end"]["total"] == 15
    child.send("options", checkTime="third_more")
    assert child.send("practise", topic=ADDITION)["msLeft"] == 80_000


def test_at_school_a_check_starts_only_as_often_as_the_teacher_set_it(sit, folder, monkeypatch):
    child = sit()
    monkeypatch.setattr(type(child.host), "set_up", SetUp.CLASSROOM)
    assign(folder, [child.pupil.id], [Task(1, ADDITION)], times.now().date() + timedelta(3))
    with pytest.raises(YamsError, match="school_decides"):
        child.send("options", checkTime="double")
    take_check(child, 2)
    with pytest.raises(YamsError, match="check_not_set"):
        child.send("practise", topic=ADDITION)


def test_paper_stays_apart_and_follows_a_merge(sit, folder):
    child, twin = sit(level="ce1"), sit(level="ce1").pupil
    take_check(child, 2)
    mark_on_paper(folder, twin, 8)
    merge_pupils(folder, child.pupil.id, twin.id)
    assert totals(folder, child.pupil) == [[2], [8]]
    screen, paper = results_of(folder, child.pupil.id, None, None)
    assert "écran" in conditions_text(screen, words_in("fr"))
    assert "papier" in conditions_text(paper, words_in("fr"))
    assert rate_text(paper, words_in("fr")).startswith("12 en 1")
    assert not rate_text(paper, words_in("en"))
