"""One server for the whole stage, as starting it takes longer than most tests."""

import pytest

from benchmarks.harness import Server
from tests.browser.conftest import browser, new_board, new_page  # noqa: F401
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.erasing import erase_pupils


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("child") / "data") as running:
        yield running


@pytest.fixture
def server(running_server):
    before = len(running_server.log.read_text())
    yield running_server
    assert "Traceback" not in running_server.log.read_text()[before:]


@pytest.fixture
def folder(running_server):
    folder = Folder(running_server.data)
    erase_pupils(folder, [pupil.id for pupil in all_pupils(folder)])
    return folder
