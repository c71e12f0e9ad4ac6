"""Syncs of 30 new answers each, against a real server: how many, and what a long history costs.

`python -m benchmarks.syncs [SYNCS]` takes 10,000 by default.
"""

import json
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.harness import YAMS, Process, free_port
from benchmarks.large_class import fill_with_copies
from trainer_app.records.answers.history import add_answers, count_answers, read_answers
from trainer_app.records.answers.rows import Row
from trainer_app.records.games.finished_games import Record, record_texts
from trainer_app.records.intake.hand_in_file import Delivery
from trainer_app.records.school.access import card_of
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.spaces.directory import open_directory
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import clock_ms, timed_id
from trainer_app.records.sync.message import VERSION

NEW, PUPILS, SPACES, AT_ONCE = 30, 25, 40, 8
SHORT, YEAR = 100, 6000
ROUNDS = 4


@dataclass
class Device:
    """It sends what a pocket edition would, without playing."""

    port: int
    folder: Folder
    pupil: str
    rows: list[Row]
    game: Record
    cursor: str = ""

    def __post_init__(self) -> None:
        self.card = card_of(self.folder, self.pupil)

    def new_work(self) -> tuple[list[Row], dict[str, str]]:
        game, now = timed_id("g"), times.now()
        rows = [row._replace(id=timed_id("a"), time=now, game=game) for row in self.rows]
        return rows, {game: json.dumps(self.game | {"id": game, "time": now.isoformat()})}

    def send(self, rows: list[Row], games: dict[str, str]) -> bool:
        """Returns whether the school has more to send."""
        sync = {"version": VERSION, "card": self.card, "cursor": self.cursor, "ticket": "t"}
        sync |= {"clock": clock_ms(), "more": False, "preferences": {}}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(
            "POST", "/yams/sync", Delivery("", self.pupil, "", rows, games, sync).as_file()
        )
        reply = json.loads(connection.getresponse().read())["sync"]
        connection.close()
        assert len(reply["kept"]) == len(rows) + len(games)
        self.cursor = reply["cursor"]
        return bool(reply["more"])


def devices_of(folder: Folder, port: int) -> list[Device]:
    """Each has had the school's whole record."""
    devices = []
    for pupil in all_pupils(folder):
        rows = [row for row in read_answers(folder, pupil.id) if row.mode != "paper"][-NEW:]
        games = map(json.loads, record_texts(folder, pupil.id).values())
        game = max((one for one in games if one["mode"] != "paper"), key=lambda one: len(one))
        assert len(rows) == NEW
        devices.append(device := Device(port, folder, pupil.id, rows, game))
        while device.send([], {}):
            pass
    return devices


def cpu_seconds(server: Process) -> float:
    return float(sum(psutil.Process(server.process.pid).cpu_times()[:2]))


def cost_ms(server: Process, devices: list[Device], is_late: bool) -> float:
    """The server's processor time for one sync. Late answers are older than some from class."""
    start = cpu_seconds(server)
    for device in devices * ROUNDS:
        work = device.new_work()
        if is_late:
            add_answers(device.folder, device.pupil, device.new_work()[0][:10])
        device.send(*work)
    return 1000 * (cpu_seconds(server) - start) / (len(devices) * ROUNDS)


def crowd(server: Process, devices: list[Device], syncs: int) -> None:
    def run(first: int) -> None:
        own = devices[first::AT_ONCE]
        for number in range(len(range(first, syncs, AT_ONCE))):
            device = own[number % len(own)]
            device.send(*device.new_work())

    def stored() -> int:
        return sum(count_answers(one.folder, one.pupil) for one in devices)

    before, start, cpu = stored(), time.perf_counter(), cpu_seconds(server)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(run, range(AT_ONCE)))
    taken, cpu = time.perf_counter() - start, cpu_seconds(server) - cpu
    assert stored() - before == syncs * NEW
    print(
        f"{syncs} syncs from {len(devices)} devices: {taken:.0f} s (≤ 300 s for 10,000),"
        f" {1000 * cpu / syncs:.1f} ms of the server's processor each, {server.megabytes:.0f} MB"
    )


def main(place: Path, syncs: int) -> None:
    directory, port = open_directory(place / "server", may_create=True), free_port()
    for answers in (SHORT, YEAR):
        fill_with_copies(model := Folder(place / str(answers)), PUPILS, answers, histories=4)
        model.close()
    sizes = [SHORT, YEAR, *[SHORT] * min(SPACES, 1 + syncs // 250)]
    folders = [
        Folder(Path(shutil.copytree(place / str(size), directory.place_of(f"s{number:09}"))))
        for number, size in enumerate(sizes)
    ]
    serve = [*YAMS, "serve", "--spaces", str(directory.root), "--port", str(port), "--no-browser"]
    with Process(serve, port, place / "server.log") as server:
        short, year, *others = (devices_of(folder, port) for folder in folders)
        for name, is_late in (("in order", False), ("late", True)):
            small, large = (cost_ms(server, devices, is_late) for devices in (short, year))
            print(
                f"One sync, answers {name}: {small:.1f} ms from {SHORT} answers,"
                f" {large:.1f} ms from {YEAR}, ratio {large / small:.2f} (< 2)"
            )
        crowd(server, [one for across in zip(*others, strict=True) for one in across], syncs)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 10_000)
