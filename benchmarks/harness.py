"""A real server on loopback, a real browser, and a child who plays over HTTP."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Self

import psutil
from playwright.sync_api import Browser, Page, Playwright

from exercises.questions.calculations import parse_calculation
from exercises.yams.rules import Rules
from exercises.yams.scoring import Sheet
from trainer_app.content import shipped_rules
from trainer_app.records.storage.folder import DIRECTORY_FILE

View = dict[str, Any]
YAMS = (sys.executable, "-m", "trainer_app")
WITH_FIXED_DICE = (sys.executable, "-P", str(Path(__file__).with_name("fixed_dice.py")))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return int(trial.getsockname()[1])


def chromium_path() -> str | None:
    # The same engine with no window's furniture, which would cost a third of a short test.
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return os.environ.get("YAMS_CHROMIUM") or installed


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-quic"])


class Process:
    """A command that listens on `port`, from `start` or `with` until `kill`."""

    def __init__(self, command: Sequence[str], port: int, log: Path) -> None:
        self.command, self.port, self.log = list(command), port, log
        self.url = f"http://127.0.0.1:{port}"

    def start(self) -> Self:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, cwd=self.log.parent
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                connection = HTTPConnection("127.0.0.1", self.port, timeout=5)
                connection.request("GET", "/_stcore/health")
                connection.getresponse().read()
                connection.close()
                return self
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"{self.command} did not start:\n{self.log.read_text()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def megabytes(self) -> float:
        return float(psutil.Process(self.process.pid).memory_info().rss / 1e6)

    @property
    def megabytes_with_workers(self) -> float:
        total, own = 0, psutil.Process(self.process.pid)
        for process in (own, *own.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total / 1e6

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()


class Server(Process):
    """`data` is a data folder, or the root of many spaces."""

    def __init__(self, data: Path, *options: str, yams: Sequence[str] = WITH_FIXED_DICE) -> None:
        self.data, port = data, free_port()
        kind = "--spaces" if (data / DIRECTORY_FILE).exists() else "--data"
        command = [*yams, "serve", "--no-browser", "--port", str(port), kind, str(data)]
        super().__init__([*command, *options], port, data.parent / f"server-{port}.log")


def right_answer(question: View, dice: Sequence[int], written: dict[str, int], rules: Rules) -> int:
    """What a child who can count would type, from what the screen shows."""
    sheet = Sheet(rules, written)
    if question["kind"] == "box":
        return sheet.would_score(rules.box(question["box"]), tuple(dice))
    if question["kind"] == "bonus":
        return sheet.bonus
    product, divides, factor = question["expression"].partition("/")
    calculation = parse_calculation(f"{factor}*?={product}" if divides else product)
    assert calculation, question
    return calculation.answer


class Child:
    """Does what the board does, with no browser."""

    def __init__(self, port: int, link: str = "/", rules: str = "yams", base: str = "") -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self.rules = shipped_rules()[rules]
        self.base, self.cookie = base, ""
        self.view: View = {}
        self.request("GET", link)

    def request(
        self, method: str, path: str, body: bytes | None = None, **headers: str
    ) -> tuple[int, bytes]:
        try:
            self.connection.request(
                method, self.base + path, body, {"cookie": self.cookie, **headers}
            )
            response = self.connection.getresponse()
            content = response.read()
        except Exception:
            self.connection.close()
            raise
        for name, value in response.getheaders():
            if name.lower() == "set-cookie" and value.startswith("yams="):
                self.cookie = value.partition(";")[0]
        return response.status, content

    def send(self, action: str, **fields: object) -> View:
        body = json.dumps({"action": action, **fields}).encode()
        status, content = self.request("POST", "/yams/play", body)
        if status != 200:
            return {"status": status, **json.loads(content)}
        self.view = dict(json.loads(content))
        return self.view

    def move(self, **fields: object) -> View:
        return self.send("move", game=self.view["game"], number=self.view["move"], **fields)

    def next_move(self) -> View:
        """One roll, the first empty box, and the right answer."""
        view = self.view
        written = view["sheets"][view["active"]]["written"] if "sheets" in view else {}
        if view["question"]:
            typed = right_answer(view["question"], view.get("dice", []), written, self.rules)
            return {"do": "answer", "typed": typed, "ms": 3000}
        if view["confirmsZero"]:
            return {"do": "cross_out"}
        if not view["dice"]:
            return {"do": "roll"}
        return {"do": "choose", "box": Sheet(self.rules, written).empty_boxes[0].id}

    def finish_game(self) -> View:
        while not self.view["end"]:
            reply = self.move(**self.next_move())
            assert "error" not in reply, reply
        return self.view


def sign_in_teacher(page: Page, url: str | None, password: str) -> None:
    """At first use, this sets the password."""
    if url:
        page.goto(f"{url}/teacher")
    page.locator("[name=password]").wait_for()
    for field in page.locator("[type=password]").all():
        field.fill(password)
    page.keyboard.press("Enter")
    page.get_by_test_id("stSidebar").wait_for(state="attached")


def percentile(values: Sequence[float], rank: int) -> float:
    return sorted(values)[min(len(values) * rank // 100, len(values) - 1)]
