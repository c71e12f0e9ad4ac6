"""Kill play at random moments, and check that no acknowledged answer is lost or doubled."""

import errno
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from http.client import HTTPException
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.crashes.small_disk import PROCESSES, filled, on_small_disk
from benchmarks.crashes.verdicts import require_current_logs
from benchmarks.harness import YAMS, Child, Server
from exercises.play.activities import Mode, Setup
from exercises.play.moves import Move
from exercises.play.quiz_game import QuizGame
from exercises.play.simulated import next_move
from exercises.randomness import Stream
from trainer_app.content import shipped_rules
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.rows import HEADER
from trainer_app.records.games.journal import Journal
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.opening import open_folder
from trainer_app.spreadsheets.csv_files import encode_rows

HARDSHIPS = ("none", "full disk", "locked file", "command line")
KILLS_FOR_EACH_PUPIL = 25
MOST_MOVES = 500
Kill = Callable[[Path, Pupil, str, int], list[int]]


@contextmanager
def logs_locked() -> Iterator[None]:
    """The logs can be read, but not written, as when a spreadsheet has them open."""
    real_open = Path.open

    def opening(path: Path, mode: str = "r", *rest: Any, **options: Any) -> Any:
        if mode not in ("r", "rb") and path.parent.name == "answers":
            raise PermissionError(errno.EACCES, "locked")
        return real_open(path, mode, *rest, **options)

    with (
        patch.object(Path, "open", opening),
        patch("trainer_app.files._PAUSES_SECONDS", ()),  # Kills should fall on writes, not waits.
    ):
        yield


def play_until_killed(
    root: Path, pupil_id: str, hardship: str, seed: int, said: Connection
) -> None:
    """Each answer carries its own number as its thinking time, and is acknowledged by it."""
    folder, stream = Folder(root), Stream(seed)
    if seed % 2:
        folder.serve_many()
    games, player = OpenGames(folder), get_pupil(folder, pupil_id).player
    said.send(None)

    def move(journal: Journal) -> Move:
        assert isinstance(journal.state, QuizGame)
        return next_move(journal.state, journal.setup.seed)

    for mark in range(seed * MOST_MOVES, (seed + 1) * MOST_MOVES):
        is_locked = hardship == "locked file" and stream.fraction() < 0.5
        with suppress(StorageError), logs_locked() if is_locked else nullcontext():
            before = games.start(
                pupil_id, Setup(Mode.GAME, shipped_rules()["yams-mini"], (player,), str(mark))
            )
            after = games.play(pupil_id, before.id, before.moves, move, mark)
            if after and after.to_log:
                said.send(mark)


@contextmanager
def command_line_writing(root: Path, pupil: Pupil, is_wanted: bool) -> Iterator[None]:
    """Add pupils, and merge answers into the very log that is being played into."""
    stop, merged, failures = threading.Event(), list[str](), list[bytes]()

    def write() -> None:
        for number in range(2000):
            cells = [f"h{number}", times.now().isoformat(), pupil.id, "g", "practice", ""]
            cells += ["cp", "drill", "addition_facts", "", "", "1 + 1 = ?", *"2211", "", *"00"]
            file = root.parent / "from-home.csv"
            file.write_bytes(HEADER + encode_rows([cells]))
            for words in (["merge", str(file)], ["pupil", "add", f"Simulated {number}"]):
                done = subprocess.run([*YAMS, *words, "--data", str(root)], capture_output=True)
                failures.extend([done.stderr] if done.returncode else [])
            merged.append(cells[0])
            if stop.is_set():
                return

    writer = threading.Thread(target=write if is_wanted else None)
    writer.start()
    try:
        yield
    finally:
        stop.set()
        writer.join()
    assert not failures, failures
    with closing(Folder(root)) as folder:
        assert set(merged) <= {row.id for row in read_answers(folder, pupil.id)}


def verify(root: Path, pupil: Pupil, acknowledged: list[int], is_alone: bool) -> None:
    """While another program writes, the logs may be a moment behind."""
    with closing(open_folder(root)) as folder:
        stored = Counter(row.ms for row in read_answers(folder, pupil.id) if row.ms)
        assert set(acknowledged) <= set(stored), "an acknowledged answer was lost"
        assert set(stored.values()) <= {1}, "an answer was doubled"
        assert find_problems(folder) == [], find_problems(folder)
        assert not list(root.glob("set-aside/*")), "a log was taken for a person's"
        if is_alone:
            require_current_logs(folder)


def kill_storage(root: Path, pupil: Pupil, hardship: str, seed: int) -> list[int]:
    heard, said = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(
        target=play_until_killed, args=(root, pupil.id, hardship, seed, said)
    )
    process.start()
    said.close()
    heard.recv()
    if seed % 5 == 0:  # However busy the machine is, some kills come after an answer.
        heard.poll(0.3 if hardship == "full disk" else 10)
    time.sleep(0.04 * Stream("kill", seed).fraction())
    process.kill()
    process.join()
    acknowledged = []
    with suppress(EOFError, OSError), heard:
        while True:
            acknowledged.append(heard.recv())
    return acknowledged


def kill_server(root: Path, pupil: Pupil, hardship: str, seed: int) -> list[int]:
    with closing(Folder(root)) as folder:
        acknowledged, link = [], link_of(folder, pupil.id)
    with Server(root) as server, suppress(OSError, HTTPException):
        child = Child(server.port, link)
        child.send("start")
        killer = threading.Timer(0.3 * Stream("kill", seed).fraction(), server.process.kill)
        for mark in range(seed * MOST_MOVES, (seed + 1) * MOST_MOVES):
            if child.view["end"]:
                child.send("start")
            move = {**child.next_move(), "ms": mark}
            assert "error" not in child.move(**move)
            if "typed" in move:
                acknowledged.append(mark)
                if len(acknowledged) == 1:
                    killer.start()
    return acknowledged


def run(place: Path, kill: Kill, hardship: str, kills: int) -> int:
    """How many answers were acknowledged. `yams check` must pass after every kill."""
    if hardship == "full disk":
        return on_small_disk(_run, place, kill, hardship, kills)
    return _run(place, kill, hardship, kills)


def _run(place: Path, kill: Kill, hardship: str, kills: int) -> int:
    total, seeds, is_alone = 0, count(1), hardship != "command line"
    for start in range(0, kills, KILLS_FOR_EACH_PUPIL):
        root, acknowledged = place / f"{kill.__name__} {hardship} {start}", []
        with closing(Folder(root)) as folder:
            pupil = add_pupil(folder, Pupil("", "Simulated", coach=False))
        with command_line_writing(root, pupil, not is_alone):
            for _ in range(min(KILLS_FOR_EACH_PUPIL, kills - start)):
                room = Stream("room", seed := next(seeds)).between(0, 200_000)
                with filled(place, room) if hardship == "full disk" else nullcontext():
                    acknowledged += kill(root, pupil, hardship, seed)
                verify(root, pupil, acknowledged, is_alone)
        verify(root, pupil, acknowledged, is_alone=True)
        total += len(acknowledged)
    return total
