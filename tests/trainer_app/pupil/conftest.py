import secrets
from random import Random

import pytest

from tests.trainer_app.pupil.sitting import Sitting
from trainer_app.records.school.pupils import Pupil, add_pupil


@pytest.fixture(autouse=True)
def same_dice_at_every_run(monkeypatch, request):
    """Dice and rounds of practice follow from a secret."""
    seeded = Random(request.node.name)
    monkeypatch.setattr(secrets, "token_hex", lambda size: seeded.randbytes(size).hex())


@pytest.fixture
def sit(folder):
    return lambda **settings: Sitting(folder, add_pupil(folder, Pupil("", "Léa", **settings)))
