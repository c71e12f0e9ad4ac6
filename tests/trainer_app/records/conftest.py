import pytest

from tests.trainer_app.records.playing import Table
from trainer_app.records.pupils import Pupil, add_pupil


@pytest.fixture
def table(folder):
    return Table(folder, add_pupil(folder, Pupil("", "Léa")))
