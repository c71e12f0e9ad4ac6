import pytest

from tests.stages.pocket.conftest import site, static_host  # noqa: F401
from tests.stages.tabs import firefox


@pytest.fixture(scope="module")
def tab():
    """A script error fails the stage."""
    with firefox() as opened:
        yield opened
    assert opened.browser.script_errors == []
