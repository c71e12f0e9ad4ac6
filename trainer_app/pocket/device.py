"""The host inside the browser. `browser/worker.js` calls it, and stores what it writes."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from exercises.messages import say
from exercises.yams.rules import Rules
from trainer_app.advice.packed import FetchedAdvisors, is_packed
from trainer_app.pupil.host import Host
from trainer_app.pupil.replying import Reply, refusal, respond
from trainer_app.pupil.visit import Visit
from trainer_app.records.storage.folder import Folder, StorageError


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...


class PocketHost(Host):
    is_pocket = True

    def can_advise(self, rules: Rules) -> bool:
        return is_packed(rules)


class Device:
    """Replies are JSON, as the board takes them: a view, or `{"error", "status"}`."""

    def __init__(self, root: str, fetch_table: Callable[[str], None]) -> None:
        self.root = Path(root)
        self.advisors = FetchedAdvisors(fetch_table)
        self.cookie = ""

    def open(self, cookie: str) -> None:
        """Forget all that was derived from the files, which have just been read from the store."""
        self.cookie = cookie
        self._host = PocketHost(Folder(self.root, is_shared=False), self.advisors.ready)
        self._host.games.catch_up()

    def answer(self, request: str) -> str:
        self._last = respond(self._host, self.cookie, request.encode("utf-8", "replace"))
        self.cookie = self._last.cookie
        return _as_json(self._last)

    def first_screen(self) -> str:
        """What the next visit opens on, to be drawn while Python starts."""
        view = self._last.table
        is_in_play = "game" in view and not view["end"]
        if not is_in_play and view.get("screen") != "home":
            view = respond(self._host, self.cookie, b'{"action": "resume"}').table
        return json.dumps({name: view[name] for name in view.keys() - {"notice", "coach"}})

    def table_received(self, name: str, content: JsBytes | None) -> None:
        self.advisors.received(name, None if content is None else content.to_bytes())

    def not_stored(self, is_full: bool) -> str:
        cause = say("cause.device_full" if is_full else "cause.browser_refuses")
        error = StorageError("error.cannot_save", cause=cause)
        return _as_json(refusal(Visit(self._host, self.cookie, {}), error, 507))


def _as_json(reply: Reply) -> str:
    is_view = reply.status == 200
    return json.dumps(reply.table if is_view else {**reply.table, "status": reply.status})
