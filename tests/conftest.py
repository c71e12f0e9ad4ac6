import json
import os

import pytest
from hypothesis import settings

from benchmarks import fixed_dice
from benchmarks.harness import Server
from trainer_app.cli.main import main
from trainer_app.records.school import seeds
from trainer_app.records.storage.folder import Folder

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def no_system_bus(tmp_path_factory):
    """A test's tablets must not keep the computer that runs it awake."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path_factory.getbasetemp()}/none")
        yield


@pytest.fixture(autouse=True)
def english_terminal(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture(autouse=True)
def own_dice(monkeypatch, request):
    """Each test has its own, here and in the servers that it starts."""
    chosen = os.environ.get(fixed_dice.VARIABLE, "")
    monkeypatch.setenv(fixed_dice.VARIABLE, f"{chosen} {request.node.name}")
    monkeypatch.setattr(seeds, "new_seed", fixed_dice.fixed_seeds())


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "data")


@pytest.fixture
def server(folder):
    with Server(folder.root) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


class Terminal:
    """Runs the `yams` command in this process."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, *arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return code, *self.capsys.readouterr()

    def json(self, *arguments):
        code, out, err = self.run(*arguments, "--json")
        assert code == 0, err
        return json.loads(out)

    def error(self, *arguments):
        code, out, err = self.run(*arguments)
        assert code != 0
        assert out == ""
        assert len(err.splitlines()) == 1, err
        return err


@pytest.fixture
def yams(capsys):
    return Terminal(capsys)
