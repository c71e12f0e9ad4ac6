import pytest

from tests.trainer_app.records.sync.world import World
from trainer_app.records.storage import ids


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.setattr(ids, "_last_ms", 0)  # The world's clocks run ahead of later tests'.
    return World(tmp_path)
