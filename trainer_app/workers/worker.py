"""One worker process, as the server sees it."""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Timer
from typing import Any

from exercises.messages import YamsError
from trainer_app.cores import on_spare_cores
from trainer_app.long_jobs import Step
from trainer_app.workers.working import Reply

LONGEST_SECONDS = 15 * 60
# Only a process that ends gives all its memory back. One ends after a job of so much computing.
LARGE_JOB_SECONDS = 2.0
MOST_JOBS = 200
WAITING = Step("job.waiting", 0)
# Windows only. Elsewhere, a worker lowers its own priority.
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
# Otherwise NumPy and Arrow each reserve memory for every core.
_THRIFT = {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}


@dataclass(eq=False)
class Job:
    call: Callable[[], Any]
    # In bytes, on Linux. With 0 there is no limit.
    most_memory: int = 0
    take_piece: Callable[[Any], object] = lambda _: None
    outcome: Future[Any] = field(default_factory=Future)
    # This is None from the job's start until it says how far it is.
    step: Step | None = WAITING
    is_abandoned: bool = False
    # Loading takes seconds on an old laptop, and is the very reason to keep the worker.
    only_loads: bool = False


class Worker:
    def __init__(self) -> None:
        with on_spare_cores():
            self._process = subprocess.Popen(
                [sys.executable, "-m", "trainer_app.workers"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[2],
                env=os.environ | _THRIFT,
                creationflags=_LOW_PRIORITY,
            )
        self._jobs = 0
        self._is_worn = False

    @property
    def is_fit(self) -> bool:
        return not self._is_worn and self._process.poll() is None

    def do(self, job: Job) -> Any:
        """Returns the job's result, or raises its refusal."""
        self._is_worn, job.step = True, None
        limit = Timer(LONGEST_SECONDS, self._process.kill)
        limit.daemon = True
        limit.start()
        try:
            kind, value, seconds = self._exchange(job)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise YamsError("job.stopped") from error
        finally:
            limit.cancel()
        if kind is Reply.OUT_OF_MEMORY:
            raise YamsError("job.too_large")
        if kind is Reply.FAULT:
            logging.getLogger("yams").error("A long job failed:\n%s", value)
            raise YamsError("error.unexpected")
        self._jobs += 1
        is_large = seconds > LARGE_JOB_SECONDS and not job.only_loads
        self._is_worn = is_large or self._jobs >= MOST_JOBS
        if kind is Reply.REFUSAL:
            refusal: YamsError = value[0].__new__(value[0], *value[1])
            vars(refusal).update(value[2])
            raise refusal
        return value

    def _exchange(self, job: Job) -> tuple[Reply, Any, float]:
        jobs, replies = self._process.stdin, self._process.stdout
        assert jobs
        assert replies
        pickle.dump(job.most_memory, jobs)
        pickle.dump(job.call, jobs)
        jobs.flush()
        while True:
            kind, value, seconds = pickle.load(replies)
            if kind is Reply.PIECE:
                job.take_piece(value)
            elif kind is not Reply.STEP:
                return kind, value, seconds
            elif job.is_abandoned:
                raise EOFError
            else:
                job.step = value

    def end(self) -> None:
        """With its pipes closed, it leaves at its next step, and clears its temporary files."""
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self._process.kill()
        self._process.wait()
