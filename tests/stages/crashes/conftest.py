import pytest

from benchmarks.crashes.jobs import make_school


@pytest.fixture(scope="session")
def school(tmp_path_factory):
    return make_school(tmp_path_factory.mktemp("school"))
