import os
import shutil
from pathlib import Path

import pytest

from benchmarks.static_host import StaticHost
from tests.browser.conftest import browser, new_page  # noqa: F401
from trainer_app.cli.main import main


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site's folder. `YAMS_SITE` names one that is already built."""
    if built := os.environ.get("YAMS_SITE"):
        return Path(built)
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", "-o", str(folder)]) == 0
    return folder


@pytest.fixture
def static_host(site):
    with StaticHost(site) as host:
        yield host


@pytest.fixture
def own_host(site, tmp_path):
    """It serves a copy of the site, which a test may change."""
    with StaticHost(shutil.copytree(site, tmp_path / "site")) as host:
        yield host
