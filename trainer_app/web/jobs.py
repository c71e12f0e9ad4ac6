"""A space's long jobs: they take its turn at a worker, and count days in its time zone."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from trainer_app.long_jobs import runner
from trainer_app.records.school.time_zone import follow_zone_of
from trainer_app.records.storage.folder import Folder
from trainer_app.workers.pool import POOL
from trainer_app.workers.worker import Job

# On Linux, one job of a space is refused past so many bytes. A laptop's memory is its owner's.
MOST_MEMORY = 1_200_000_000


def work_for(folder: Folder) -> None:
    """The rest of this request follows the folder's time zone, and sends its long jobs away."""
    follow_zone_of(folder)
    runner.set(lambda call: POOL.run(folder.space, job_of(folder, call)))


def job_of(folder: Folder, call: Callable[[], Any]) -> Job:
    return Job(partial(_in_zone, folder, call), MOST_MEMORY if folder.space else 0)


def get_ready(module: str) -> None:
    """A worker loads the module now, so that a small job of it will not wait for that."""
    if runner.get():
        POOL.keep_warm(partial(_load, module))


def _in_zone(folder: Folder, call: Callable[[], Any]) -> Any:
    follow_zone_of(folder)
    return call()


def _load(module: str) -> None:
    import_module(module)
