import pytest

from benchmarks.crashes import play
from benchmarks.crashes.jobs import JOBS
from benchmarks.crashes.trials import with_kills


@pytest.mark.parametrize("hardship", ["none", "locked file", "command line"])
def test_killing_the_storage_loses_and_doubles_nothing(tmp_path, hardship):
    assert play.run(tmp_path, play.kill_storage, hardship, 20) > 0


def test_killing_the_server_loses_and_doubles_nothing(tmp_path):
    assert play.run(tmp_path, play.kill_server, "command line", 2) > 0


@pytest.mark.parametrize("job", JOBS)
def test_a_killed_job_is_whole_or_undone_and_ends_right_when_run_again(tmp_path, school, job):
    assert with_kills(tmp_path, school, job, 4).total() == 4
