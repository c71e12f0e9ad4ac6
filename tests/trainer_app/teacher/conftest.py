import pytest

from trainer_app.records.school import access


@pytest.fixture
def signed_in(monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
