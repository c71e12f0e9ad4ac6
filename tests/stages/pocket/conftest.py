import os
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
