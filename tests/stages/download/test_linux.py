import json
import subprocess
from functools import partial

import psutil
import pytest

from benchmarks.harness import Server
from tests.stages.download.downloads import build_and_unpack
from tests.stages.download.upkeep import keep_the_records, older_folder
from tests.stages.download.visit import import_play_and_print

SITE = "https://example.org/yams/"


@pytest.fixture(scope="module")
def launcher(tmp_path_factory):
    return str(
        build_and_unpack("linux", tmp_path_factory.mktemp("linux"), "--site", SITE) / "Yams.sh"
    )


def run_on(data, launcher, *arguments):
    command = [launcher, *arguments, "--json", "--data", data.name]
    return json.loads(subprocess.check_output(command, cwd=data.parent))


def test_the_linux_download_imports_plays_and_prints_whatever_other_python_is_set_up(
    launcher, tmp_path, monkeypatch
):
    monkeypatch.setenv("PYTHONHOME", str(tmp_path / "another python"))
    with Server(tmp_path / "data", yams=[launcher]) as server:
        import_play_and_print(partial(run_on, server.data, launcher), server.port, tmp_path)
    assert "Traceback" not in server.log.read_text()


def test_an_older_folder_is_upgraded_and_kept_by_the_downloads_own_sqlite(launcher, tmp_path):
    data = older_folder(tmp_path)
    yams = partial(run_on, data, launcher)
    with Server(data, yams=[launcher]) as server:
        keep_the_records(yams, server.port, data, lambda log: log.open("r+b"))
        libraries = [one.path for one in psutil.Process(server.process.pid).memory_maps()]
    (sqlite,) = (path for path in libraries if "libsqlite3" in path)
    assert sqlite.startswith(launcher.removesuffix("Yams.sh"))
    assert yams("check") == {"problems": []}
    assert "Traceback" not in server.log.read_text()


def test_a_familys_link_leads_to_the_site_that_the_download_was_built_with(launcher, tmp_path):
    yams = partial(run_on, tmp_path / "data", launcher)
    lea = yams("pupil", "add", "Léa")
    assert yams("pupil", "link", lea["id"])["link"].startswith(f"{SITE}#")
