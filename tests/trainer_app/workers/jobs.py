"""Jobs for a worker, which must be able to import them."""

import os
import time

from trainer_app.long_jobs import long_job, report
from trainer_app.records.storage import times
from trainer_app.records.storage.store import StorageError


def wait_for(path):
    deadline = time.monotonic() + 60
    while not path.exists() and time.monotonic() < deadline:
        report("job.writing", 0.5)
        time.sleep(0.01)
    return os.getpid()


def refuse():
    raise StorageError("size.no_room", limit=5)


def swell():
    return len(bytearray(400_000_000))


@long_job
def where_and_when(folder):
    return os.getpid(), str(times.now().tzinfo), folder.column("SELECT name FROM pupils")
