"""Waits for Streamlit's answer to a click. Until it comes, the old page stays up and looks idle."""

import time
from collections.abc import Callable

from playwright.sync_api import Page, WebSocket
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg


class PageRuns:
    """Counts the runs of a whole page. Make it before the browser connects to Streamlit."""

    def __init__(self, page: Page, patience_ms: int) -> None:
        self.page, self.patience_ms = page, patience_ms
        self.last_begun = self.last_finished = 0
        page.on("websocket", self._listen)

    def _listen(self, socket: WebSocket) -> None:
        socket.on("framereceived", self._count)

    def _count(self, frame: bytes | str) -> None:
        message = ForwardMsg.FromString(frame) if isinstance(frame, bytes) else ForwardMsg()
        kind = message.WhichOneof("type")
        if kind == "new_session":
            self.last_begun += 1
        if kind == "script_finished" and message.script_finished == message.FINISHED_SUCCESSFULLY:
            self.last_finished = self.last_begun

    def after(self, action: Callable[[], object]) -> None:
        """Act, and wait until a later run has ended and the browser has painted it."""
        page, before = self.page, self.last_begun
        action()
        deadline = time.monotonic() + self.patience_ms / 1000
        while self.last_finished <= before:
            assert time.monotonic() < deadline, f"Streamlit did not answer at {page.url}"
            page.wait_for_timeout(5)
        page.wait_for_function("document.querySelector('[data-test-script-state=notRunning]')")
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        assert not page.get_by_test_id("stException").count(), page.url
