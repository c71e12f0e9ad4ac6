import pytest

from tests.trainer_app.spaces.hosted import Hosted
from trainer_app.records.school import password
from trainer_app.records.spaces.directory import open_directory


@pytest.fixture(autouse=True)
def quick_passwords(monkeypatch):
    monkeypatch.setattr(password, "_COST", {"n": 2, "r": 1, "p": 1})


@pytest.fixture
def directory(tmp_path):
    return open_directory(tmp_path / "root", may_create=True)


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    root = tmp_path_factory.mktemp("hosted") / "root"
    with Hosted(root, "--run-by", "The town's <schools>") as server:
        yield server
    assert "Traceback" not in server.log.read_text()
