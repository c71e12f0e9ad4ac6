from datetime import timedelta

import pytest
from streamlit.testing.v1 import AppTest

from exercises.play.fluency import CHECKS
from tests.trainer_app.teacher.sign_in.test_access import one_page
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.games.finished_games import add_records
from trainer_app.records.school import access
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage import times
from trainer_app.teacher.components import widgets
from trainer_app.web.address import Address
from trainer_app.web.hosting import Site


@pytest.fixture
def pupil(folder):
    """Has taken each check on screen and on paper, ten weeks running."""
    fill_with_demo(folder, words_in("fr"), 1, 300)
    [pupil] = all_pupils(folder)
    records = [
        {
            "id": f"{mode}{check.id}{week}",
            "time": (times.now() - timedelta(weeks=week)).isoformat(),
            "mode": mode,
            "complete": True,
            "topic": check.id,
            "total": latest - week,
            "level": "ce1",
            "seconds": check.seconds,
        }
        for check in CHECKS.values()
        for mode, latest in (("fluency", 11), ("paper", 14))
        for week in range(10)
    ]
    add_records(folder, pupil.id, records)
    return pupil


def test_the_teacher_sees_screen_and_paper_on_their_own_lines_beside_the_rate(
    folder, pupil, monkeypatch
):
    tables = {}
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    monkeypatch.setattr(widgets, "table", lambda _, rows, key: tables.update({key: rows}))
    page = AppTest.from_function(
        one_page, args=(Site(folder, Address()), "reports"), default_timeout=60
    )
    page.query_params["tab"] = "fluency"
    assert not page.run().exception
    screen, paper = tables["fluency_multiplication"]
    assert ("écran" in screen[1], screen[-1].text) == (True, "11")
    assert ("papier" in paper[1], paper[-1].text) == (True, "14")
    assert screen[2].split() == ["8", "en", "1", "min", "(CE1)"]
