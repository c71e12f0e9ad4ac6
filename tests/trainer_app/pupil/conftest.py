import pytest

from tests.trainer_app.pupil.sitting import Sitting
from trainer_app.records.school.pupils import Pupil, add_pupil


@pytest.fixture
def sit(folder):
    return lambda **settings: Sitting(folder, add_pupil(folder, Pupil("", "Léa", **settings)))
