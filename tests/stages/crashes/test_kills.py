import pytest

from benchmarks import crashes


@pytest.mark.parametrize("hardship", crashes.HARDSHIPS)
def test_killing_the_storage_loses_and_doubles_nothing(tmp_path, hardship):
    assert crashes.run(tmp_path, crashes.kill_storage, hardship, 50) > 0


def test_killing_the_server_loses_and_doubles_nothing(tmp_path):
    assert crashes.run(tmp_path, crashes.kill_server, "command line", 3) > 0
