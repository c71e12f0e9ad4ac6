import pytest

from trainer_app.records.school.pupils import Pupil, store_pupils


@pytest.fixture
def known(folder):
    """Adds pupils whose ids are their names."""
    return lambda *ids: store_pupils(folder, [Pupil(one, one) for one in ids])
