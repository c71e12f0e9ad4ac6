"""Kill play at random moments, and check that no acknowledged answer is lost or doubled."""

import errno
import multiprocessing
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.harness import YAMS, Child, Server
from exercises.play.activities import Mode, Setup
from exercises.play.moves import Move
from exercises.play.quiz_game import QuizGame
from exercises.play.simulated import next_move
from exercises.randomness import Stream
from trainer_app.content import shipped_rules
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.rows import Answers
from trainer_app.records.games.journal import Journal
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.check import find_problems

HARDSHIPS = ("none", "full disk", "locked file", "command line")
KILLS_FOR_EACH_PUPIL = 25
MOST_MOVES = 500
_PROCESSES: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


@contextmanager
def hardship_of(name: str, stream: Stream) -> Iterator[None]:
    """For half the moves: writes stop part-way, or the answers files cannot be opened to write."""
    real_open = Path.open

    class Filling:
        def __init__(self, file: Any) -> None:
            self.file = file

        def __getattr__(self, attribute: str) -> Any:
            return getattr(self.file, attribute)

        def __enter__(self) -> "Filling":
            return self

        def __exit__(self, *_: object) -> None:
            self.file.close()

        def write(self, content: bytes) -> Any:
            if stream.fraction() < 0.5:
                return self.file.write(content)
            self.file.write(content[: stream.between(0, len(content) - 1)])
            raise OSError(errno.ENOSPC, "full")

    def opening(path: Path, mode: str = "r", *rest: Any, **options: Any) -> Any:
        if mode in ("r", "rb"):
            return real_open(path, mode, *rest, **options)
        if name == "locked file" and path.parent.name == "answers":
            raise PermissionError(errno.EACCES, "locked")
        file = real_open(path, mode, *rest, **options)
        return Filling(file) if name == "full disk" else file

    with (
        patch.object(Path, "open", opening if stream.fraction() < 0.5 else real_open),
        patch("trainer_app.files._PAUSES_SECONDS", ()),  # Kills should fall on writes, not waits.
    ):
        yield


def play_until_killed(
    root: Path, pupil_id: str, hardship: str, seed: int, said: Connection
) -> None:
    """Each answer carries its own number as its thinking time, and is acknowledged by it."""
    folder, stream = Folder(root), Stream(seed)
    games, player = OpenGames(folder), get_pupil(folder, pupil_id).player
    said.send(None)
    games.catch_up()

    def move(journal: Journal) -> Move:
        assert isinstance(journal.state, QuizGame)
        return next_move(journal.state, journal.setup.seed)

    for mark in range(seed * MOST_MOVES, (seed + 1) * MOST_MOVES):
        with suppress(StorageError), hardship_of(hardship, stream):
            before = games.start(
                pupil_id, Setup(Mode.GAME, shipped_rules()["yams-mini"], (player,), str(mark))
            )
            after = games.play(pupil_id, before.id, before.moves, move, mark)
            if after and len(after.rows) > len(before.rows):
                said.send(mark)


@contextmanager
def command_line_writing(folder: Folder, pupil: Pupil, is_wanted: bool) -> Iterator[None]:
    """Add pupils, and merge answers into the very file that is being played into."""
    stop, merged, failures = threading.Event(), list[str](), list[bytes]()

    def write() -> None:
        for number in range(2000):
            rows = [
                row._replace(id=f"h{number}x{row.id}", ms=0)
                for row in read_answers(folder, pupil.id)[:2]
            ]
            file = folder.root.parent / "from-home.csv"
            file.write_bytes(Answers(rows).encoded())
            for words in (["merge", str(file)], ["pupil", "add", f"Simulated {number}"]):
                done = subprocess.run(
                    [*YAMS, *words, "--data", str(folder.root)], capture_output=True
                )
                failures.extend([done.stderr] if done.returncode else [])
            merged.extend(row.id for row in rows)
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
    assert set(merged) <= {row.id for row in read_answers(folder, pupil.id)}


def verify(folder: Folder, pupil: Pupil, acknowledged: list[int]) -> None:
    OpenGames(folder).catch_up()
    stored = Counter(row.ms for row in read_answers(folder, pupil.id) if row.ms)
    assert set(acknowledged) <= set(stored), "an acknowledged answer was lost"
    assert set(stored.values()) <= {1}, "an answer was doubled"
    assert find_problems(folder) == []


def kill_storage(folder: Folder, pupil: Pupil, hardship: str, seed: int) -> list[int]:
    heard, said = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(
        target=play_until_killed, args=(folder.root, pupil.id, hardship, seed, said)
    )
    process.start()
    said.close()
    heard.recv()
    if seed % 5 == 0:  # However busy the machine is, some kills come after an answer.
        heard.poll(10)
    time.sleep(0.04 * Stream("kill", seed).fraction())
    process.kill()
    process.join()
    acknowledged = []
    with suppress(EOFError, OSError), heard:
        while True:
            acknowledged.append(heard.recv())
    return acknowledged


def kill_server(folder: Folder, pupil: Pupil, hardship: str, seed: int) -> list[int]:
    acknowledged, link = [], link_of(folder, pupil.id)
    with Server(folder.root) as server, suppress(OSError, HTTPException):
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


def run(
    scratch: Path, kill: Callable[[Folder, Pupil, str, int], list[int]], hardship: str, kills: int
) -> int:
    """How many answers were acknowledged. `yams check` must pass after every kill."""
    total, seeds = 0, count(1)
    for start in range(0, kills, KILLS_FOR_EACH_PUPIL):
        folder, acknowledged = Folder(scratch / f"{kill.__name__} {hardship} {start}"), []
        pupil = add_pupil(folder, Pupil("", "Simulated", coach=False))
        with command_line_writing(folder, pupil, hardship == "command line"):
            for _ in range(min(KILLS_FOR_EACH_PUPIL, kills - start)):
                acknowledged += kill(folder, pupil, hardship, next(seeds))
                # A row that a failed write cut short is mended at the next start, and not before.
                if hardship == "full disk":
                    OpenGames(folder).catch_up()
                assert find_problems(folder) == [], find_problems(folder)
        verify(folder, pupil, acknowledged)
        total += len(acknowledged)
    return total


if __name__ == "__main__":
    runs = [(kill_storage, hardship, 1000) for hardship in HARDSHIPS]
    runs += [(kill_server, hardship, 25) for hardship in ("none", "command line")]
    with TemporaryDirectory() as directory:
        for kill, hardship, kills in runs:
            answers = run(Path(directory), kill, hardship, kills)
            print(
                f"{kill.__name__} × {kills}, hardship {hardship}: {answers} answers, all once",
                flush=True,
            )
