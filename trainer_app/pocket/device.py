"""The host inside the browser. `browser/worker.js` calls it, and stores what it writes."""

import json
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Protocol

from exercises.messages import say
from exercises.yams.rules import Rules
from exercises.yams.strategy import Advisor
from trainer_app.advice.packed import FetchedAdvisors, is_packed
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.host import Host
from trainer_app.pupil.replying import Reply, refusal, respond
from trainer_app.pupil.visit import Visit
from trainer_app.records.school.access import pupil_of_cookie
from trainer_app.records.school.settings import has_chosen_language
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.records.sync.school_time import on_school_time
from trainer_app.records.sync.standing import pupils_with_unsent_work, syncing_pupils
from trainer_app.records.upkeep.opening import open_folder


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...


class PocketHost(Host):
    is_pocket = True

    def __init__(
        self, folder: Folder, advisor: Callable[[Rules], Advisor | None], language: str
    ) -> None:
        super().__init__(folder, advisor)
        self._language = language

    @property
    def words(self) -> Words:
        """The browser's language, until the family chooses one."""
        with suppress(StorageError):
            if has_chosen_language(self.folder):
                return super().words
        return words_in(self._language)

    def can_advise(self, rules: Rules) -> bool:
        return is_packed(rules)


class Device:
    """Replies are JSON, as the board takes them: a view, or `{"error", "status"}`."""

    def __init__(self, root: str, language: str, fetch_table: Callable[[str], None]) -> None:
        self.root, self.language = Path(root), language
        self.advisors = FetchedAdvisors(fetch_table)
        self.cookie = ""
        self._folder: Folder | None = None

    def close(self) -> None:
        """The files are about to be replaced by the stored ones."""
        if self._folder:
            self._folder.close()

    def open(self, cookie: str) -> None:
        """Forget all that was derived from the files, which have just been read from the store."""
        self.cookie = cookie
        folder = self._folder = open_folder(self.root, is_shared=False)
        self._host = PocketHost(folder, self.advisors.ready, self.language)

    def answer(self, request: str) -> str:
        self._last = self._respond(request.encode("utf-8", "replace"))
        self.cookie = self._last.cookie
        return _as_json(self._last)

    def first_screen(self) -> str:
        """What the next visit opens on, to be drawn while Python starts."""
        view = self._last.table
        is_in_play = "game" in view and not view["end"]
        if not is_in_play and view.get("screen") != "home":
            view = self._respond(b'{"action": "resume"}').table
        return json.dumps({name: view[name] for name in view.keys() - {"notice", "coach"}})

    def standing(self) -> str:
        """As JSON, whether any child syncs, and whose work waits. `null` if that is not known."""
        with suppress(StorageError):
            folder = self._host.folder
            syncs, unsent = bool(syncing_pupils(folder)), pupils_with_unsent_work(folder)
            return json.dumps({"syncs": syncs, "unsent": unsent})
        return "null"

    def table_received(self, name: str, content: JsBytes | None) -> None:
        self.advisors.received(name, None if content is None else content.to_bytes())

    def not_stored(self, is_full: bool) -> str:
        cause = say("cause.device_full" if is_full else "cause.browser_refuses")
        error = StorageError("error.cannot_save", cause=cause)
        return _as_json(refusal(Visit(self._host, self.cookie, {}), error, 507))

    def _respond(self, request: bytes) -> Reply:
        folder = self._host.folder
        with ExitStack() as during:
            with suppress(StorageError):  # The request itself then says what is wrong.
                during.enter_context(on_school_time(folder, pupil_of_cookie(folder, self.cookie)))
            return respond(self._host, self.cookie, request)


def _as_json(reply: Reply) -> str:
    is_view = reply.status == 200
    return json.dumps(reply.table if is_view else {**reply.table, "status": reply.status})
