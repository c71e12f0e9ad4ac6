"""A static host on loopback, which serves a folder under a sub-path and compresses nothing."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

BASE = "/school/yams/"


class StaticHost:
    """From `start` or `with` until `stop`. It starts again at the same address."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, 0
        # The path of each request, below `url`.
        self.asked: list[str] = []
        self._server: ThreadingHTTPServer | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}{BASE}"

    def start(self) -> Self:
        self._server = _Server(("127.0.0.1", self.port), partial(_Handler, self))
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_: object) -> None:
        """A tab that closes in mid-download is no fault."""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: StaticHost, *arguments: Any) -> None:
        self.host = host
        super().__init__(*arguments, directory=str(host.folder))

    def do_GET(self) -> None:
        if not self.path.startswith(BASE):
            return self.send_error(404)
        self.path = self.path.removeprefix(BASE[:-1])
        self.host.asked.append(self.path[1:])
        return super().do_GET()

    def log_message(self, *_: object) -> None:
        pass
