"""One job meets one mishap, many times over. It must be done whole or not at all."""

import shutil
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.crashes.jobs import JOBS, School
from benchmarks.crashes.small_disk import PROCESSES, filled
from benchmarks.crashes.verdicts import files_holding, sound_records
from exercises.messages import YamsError
from exercises.randomness import Stream
from trainer_app.records.storage.folder import FORMAT, Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.opening import open_folder

MOST_ROOM = 2_000_000


class Trial:
    """A job's folder, which starts afresh for each mishap."""

    def __init__(self, place: Path, school: School, name: str) -> None:
        self.job, self.school = JOBS[name], school
        self.start, self.root = place / "start", place / "data"
        _copy(school.root, self.start)
        with closing(Folder(self.start)) as folder:
            self.job.prepare(folder, school)
        self.reset()
        self.before = sound_records(self.root)
        self.reset()
        self.seconds = self.run_in_a_process(is_served=False, kill_after=120)
        self.after = sound_records(self.root)
        assert self.after is not None
        assert self.after != self.before or name == "upgrade"

    def reset(self) -> None:
        _copy(self.start, self.root)

    def run(self, is_served: bool = False) -> None:
        """A served store has a write-ahead log."""
        with closing(open_folder(self.root)) as folder:
            if is_served:
                folder.serve_many()
            self.job.run(folder, self.school)

    def run_in_a_process(self, is_served: bool, kill_after: float) -> float:
        """Returns how many seconds it ran."""
        process = PROCESSES.Process(target=self.run, args=[is_served])
        process.start()
        start = time.monotonic()
        process.join(kill_after)
        process.kill()
        process.join()
        assert process.exitcode <= 0, "The job failed by itself."
        return time.monotonic() - start

    def outcome(self) -> str:
        """Whether the job was `done` or `undone`. It is then run again, and must end right."""
        is_old = Folder(self.root).stated_format() < FORMAT
        if is_old:
            for path in self.start.rglob("*.*"):
                assert path.read_bytes() == (self.root / path.relative_to(self.start)).read_bytes()
        records = sound_records(self.root)
        assert records in (self.before, self.after), "The job was left half done."
        is_done = records == self.after and not is_old
        if is_done and self.job.erases_first_pupil:
            assert files_holding(self.root, self.school.first) == []
        with suppress(YamsError):  # A job that is done may be refused.
            self.run()
        assert sound_records(self.root) == self.after, "The second run did not end right."
        return "done" if is_done else "undone"


def with_kills(place: Path, school: School, name: str, count: int) -> Counter[str]:
    """The kills are spread over the time that the job takes."""
    trial, outcomes = Trial(place, school, name), Counter[str]()
    for number in range(count):
        moment = (number + Stream(name, number).fraction()) / count
        trial.reset()
        trial.run_in_a_process(is_served=number % 2 == 1, kill_after=moment * trial.seconds)
        outcomes[trial.outcome()] += 1
    return outcomes


def with_full_disks(disk: Path, school: School, name: str, count: int) -> Counter[str]:
    """The room left goes from none to plenty. A job is refused if and only if it is undone."""
    trial, outcomes = Trial(disk, school, name), Counter[str]()
    for number in range(count):
        share = (number + Stream(name, number).fraction()) / count
        trial.reset()
        with filled(disk, room := int(MOST_ROOM * share**4)):
            try:
                trial.run(is_served=number % 2 == 1)
                is_refused = Folder(trial.root).stated_format() < FORMAT
            except StorageError as error:
                if error.message.key != "error.cannot_save":
                    raise
                is_refused = True
        outcomes[outcome := trial.outcome()] += 1
        assert is_refused == (outcome == "undone"), f"{outcome} with {room} bytes"
    return outcomes


def _copy(source: Path, target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target)
