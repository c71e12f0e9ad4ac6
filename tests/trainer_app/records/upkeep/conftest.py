from datetime import timedelta

import pytest

from tests.trainer_app.records.playing import Table
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder


@pytest.fixture
def wait(monkeypatch):
    def wait(days=1):
        later = times.now() + timedelta(days)
        monkeypatch.setattr(times, "now", lambda: later)

    return wait


@pytest.fixture
def tom(folder):
    table = Table(folder, add_pupil(folder, Pupil("", "Tom", "CE2")))
    table.answer(2)
    return table


@pytest.fixture
def elsewhere(tmp_path):
    return Folder(tmp_path / "elsewhere")
