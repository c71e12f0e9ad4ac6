import os
import time
from contextvars import copy_context
from functools import partial

import psutil
import pytest

from exercises.messages import YamsError, say
from tests.trainer_app.workers import jobs
from trainer_app.long_jobs import Step, watching
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage.folder import Scratch
from trainer_app.records.storage.store import StorageError
from trainer_app.web.jobs import work_for
from trainer_app.workers import pool, worker
from trainer_app.workers.pool import Pool
from trainer_app.workers.worker import WAITING, Job


def test_one_spaces_many_jobs_leave_a_worker_for_another_and_the_next_is_refused(tmp_path):
    workers, held = Pool(), partial(jobs.wait_for, tmp_path / "go")
    running = [workers.start("a", Job(held)) for _ in range(2)]
    while any(job.step is WAITING for job in running):
        time.sleep(0.01)
    waiting = [workers.start("a", Job(held)) for _ in range(pool.MOST_WAITING_OF_ONE)]
    with pytest.raises(YamsError, match=r"job\.too_many"):
        workers.start("a", Job(held))
    pids = {workers.run("b", Job(os.getpid))}
    assert {job.step for job in waiting} == {WAITING}
    (tmp_path / "go").touch()
    pids |= {job.outcome.result(60) for job in (*running, *waiting)}
    assert len(pids) == pool.MOST_WORKERS
    assert os.getpid() not in pids


def test_spaces_take_turns(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "MOST_WORKERS", 1)
    workers = Pool()
    workers.start("first", Job(partial(jobs.wait_for, tmp_path / "go")))
    started = [(owner, workers.start(owner, Job(time.monotonic_ns))) for owner in "aaabbc"]
    (tmp_path / "go").touch()
    in_order = sorted(started, key=lambda one: one[1].outcome.result(60))
    assert "".join(owner for owner, _ in in_order) == "abcaba"


def test_a_refusal_a_lack_of_memory_and_a_death_each_end_one_job_only():
    workers = Pool()
    with pytest.raises(StorageError) as refused:
        workers.run("a", Job(jobs.refuse))
    assert refused.value.message == say("size.no_room", limit=5)
    with pytest.raises(YamsError, match=r"job\.too_large"):
        workers.run("a", Job(jobs.swell, most_memory=200_000_000))
    with pytest.raises(YamsError, match=r"job\.stopped"):
        workers.run("a", Job(partial(os._exit, 1)))
    assert workers.run("a", Job(partial(sum, [2, 3]))) == 5


def test_a_worker_does_several_small_jobs_and_ends_after_a_large_one(monkeypatch):
    monkeypatch.setattr(pool, "MOST_WORKERS", 1)
    workers = Pool()
    first = psutil.Process(workers.run("a", Job(os.getpid)))
    monkeypatch.setattr(worker, "LARGE_JOB_SECONDS", -1)
    assert workers.run("a", Job(os.getpid)) == first.pid
    assert workers.run("a", Job(os.getpid)) != first.pid
    assert not first.is_running()


def test_a_watcher_sees_the_steps_and_ends_the_job_by_raising(tmp_path):
    def leave(step):
        if step is not WAITING:
            raise InterruptedError(step)

    job = Job(partial(jobs.wait_for, tmp_path / "never"))
    with watching(leave, at_once=True), pytest.raises(InterruptedError) as left:
        Pool().run("a", job)
    assert left.value.args == (Step("job.writing", 50),)
    assert job.outcome.exception(0).message.key == "job.stopped"


@pytest.mark.parametrize("is_in_memory", [False, True])
def test_a_long_job_leaves_a_server_with_its_records_and_time_zone(folder, is_in_memory):
    folder = Scratch() if is_in_memory else folder
    add_pupil(folder, Pupil("", "Léa"))
    change_settings(folder, zone="Pacific/Noumea")
    (request := copy_context()).run(work_for, folder)
    pid, *seen = request.run(jobs.where_and_when, folder)
    assert (pid == os.getpid(), seen) == (False, ["Pacific/Noumea", ["Léa"]])


def test_the_worker_that_was_got_ready_does_the_next_job_however_slowly_it_loaded(monkeypatch):
    monkeypatch.setattr(worker, "LARGE_JOB_SECONDS", -1)
    monkeypatch.setattr(pool, "WARM_SECONDS", 3)
    started = []
    monkeypatch.setattr(pool, "Worker", lambda: started.append(worker.Worker()) or started[-1])
    (workers := Pool()).keep_warm(partial(os.chdir, "tests"))
    while not started:
        time.sleep(0.01)
    assert workers.run("a", Job(os.getcwd)).endswith("tests")
