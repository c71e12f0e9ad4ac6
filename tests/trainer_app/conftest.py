import pytest

from tests.trainer_app.records.playing import Table
from trainer_app.records.school.pupils import Pupil, add_pupil


@pytest.fixture
def table(folder):
    return Table(folder, add_pupil(folder, Pupil("", "Léa")))
