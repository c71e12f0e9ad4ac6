"""Which job a worker does next. Each owner, which is a space, gets its turn."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import wait
from typing import Any

from exercises.messages import YamsError
from trainer_app.long_jobs import report_step
from trainer_app.workers.worker import Job, Worker

MOST_WORKERS = 3
MOST_WAITING_OF_ONE = 50
MOST_WAITING = 500
WARM_SECONDS = 600
IDLE_SECONDS = 5
_LOOK_SECONDS = 0.25


class Pool:
    """Workers start on need and end when idle. The last place is for an owner who has none."""

    def __init__(self) -> None:
        self._change = threading.Condition()
        # The owner whose turn it is comes first.
        self._waiting: dict[str, deque[Job]] = {}
        self._running = Counter[str]()
        self._places = 0
        self._warm_up: Callable[[], object] = lambda: None
        self._warm_until = 0.0

    def start(self, owner: str, job: Job) -> Job:
        with self._change:
            self._drop_cancelled()
            if len(self._waiting.get(owner, ())) >= MOST_WAITING_OF_ONE:
                raise YamsError("job.too_many")
            if owner in self._waiting and sum(map(len, self._waiting.values())) >= MOST_WAITING:
                raise YamsError("job.server_busy")
            self._waiting.setdefault(owner, deque()).append(job)
            self._staff()
        return job

    def run(self, owner: str, job: Job) -> Any:
        """Wait for the result, and pass the job's steps on. A watcher that raises ends the job."""
        self.start(owner, job)
        try:
            while not wait([job.outcome], _LOOK_SECONDS).done:
                if step := job.step:
                    report_step(step)
        except BaseException:
            job.is_abandoned = True
            if not job.outcome.cancel():
                wait([job.outcome])
            raise
        return job.outcome.result()

    def keep_warm(self, load: Callable[[], object]) -> None:
        """For some minutes, have a worker ready that has run `load`."""
        with self._change:
            self._warm_up, self._warm_until = load, time.monotonic() + WARM_SECONDS
            if not self._places:
                self._add_place()
            self._change.notify_all()

    def _staff(self) -> None:
        if self._next_owner() is not None and self._places <= self._running.total():
            self._add_place()
        self._change.notify_all()

    def _add_place(self) -> None:
        self._places += 1
        threading.Thread(target=self._keep_place, daemon=True).start()

    def _drop_cancelled(self) -> None:
        left = {
            owner: deque(job for job in jobs if not job.outcome.cancelled())
            for owner, jobs in self._waiting.items()
        }
        self._waiting = {owner: jobs for owner, jobs in left.items() if jobs}

    def _next_owner(self) -> str | None:
        owner = min(self._waiting, key=self._running.__getitem__, default=None)
        places = MOST_WORKERS - (owner in self._running)
        return owner if self._running.total() < places else None

    def _keep_place(self) -> None:
        worker, warmed = None, None
        while True:
            with self._change:
                is_warm = worker is not None and worker is warmed
                if is_warm or not self._is_kept_warm():
                    self._change.wait_for(lambda: self._next_owner() is not None, IDLE_SECONDS)
                owner = self._next_owner()
                if owner is not None:
                    job = self._take(owner)
                elif not self._is_kept_warm():
                    self._places -= 1
                    break
                elif is_warm:
                    continue
                else:
                    job = Job(self._warm_up, only_loads=True)
            worker = _attempt(job, worker)
            del job  # It may hold a large file.
            with self._change:
                if owner is not None:
                    self._running -= Counter([owner])
                    self._staff()
                elif not (warmed := worker):
                    self._warm_until = 0
        if worker:
            worker.end()

    def _is_kept_warm(self) -> bool:
        return self._places == 1 and time.monotonic() < self._warm_until

    def _take(self, owner: str) -> Job:
        job = (jobs := self._waiting.pop(owner)).popleft()
        if jobs:
            self._waiting[owner] = jobs
        self._running[owner] += 1
        self._staff()
        return job


def _attempt(job: Job, worker: Worker | None) -> Worker | None:
    """Returns the worker, if it can take another job."""
    if job.outcome.set_running_or_notify_cancel():
        try:
            if not (worker and worker.is_fit):
                worker = Worker()
            job.outcome.set_result(worker.do(job))
        except OSError:  # The system refuses another process.
            job.outcome.set_exception(YamsError("job.server_busy"))
        except Exception as error:
            job.outcome.set_exception(error)
    if worker and not worker.is_fit:
        worker.end()
        return None
    return worker


# The workers are bounded for the whole process.
POOL = Pool()
