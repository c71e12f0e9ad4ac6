"""The folders that one process serves. A space is in memory only while it is in use."""

import asyncio
import threading
import time
from collections import defaultdict

from starlette.concurrency import run_in_threadpool

from trainer_app.records.school.pupils import pupil_from_cells
from trainer_app.records.spaces.directory import Directory, space_in
from trainer_app.records.storage.folder import Scratch
from trainer_app.records.storage.store import StorageError
from trainer_app.web.address import Address
from trainer_app.web.hosting import Shared, Site
from trainer_app.web.jobs import work_for

IDLE_SECONDS = 20 * 60
# After so long a space keeps its open files, but no value that it can compute again.
RESTING_SECONDS = 5 * 60
MOST_OPEN = 200


class Sites:
    """`front` is the one folder or, among many spaces, an empty one for those who are in none."""

    def __init__(self, front: Site) -> None:
        self.front, self.directory = front, front.shared.directory
        self._open: dict[str, Site] = {}
        self._used: dict[str, float] = {}
        self._opening: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._awaited: dict[str, asyncio.Future[Site]] = {}

    def of(self, token: str) -> Site:
        """The site that a cookie, key or code names. From here on, work is done for it."""
        site = self._at_hand(token) or self._opened(space_in(token))
        work_for(site.folder)
        return site

    async def find(self, token: str) -> Site:
        """As `of`, for the event loop: a space that is slow to open holds up no other."""
        if not (site := self._at_hand(token)):
            if (space := space_in(token)) not in self._awaited:
                opening = asyncio.ensure_future(run_in_threadpool(self._opened, space))
                opening.add_done_callback(lambda _: self._awaited.pop(space))
                self._awaited[space] = opening
            site = await asyncio.shield(self._awaited[space])
        work_for(site.folder)
        return site

    def in_use(self) -> list[Site]:
        return list(self._open.values()) if self.directory else [self.front]

    def close_idle(self, seconds: float = IDLE_SECONDS) -> None:
        """A request that still holds a closed site only opens its store again."""
        for space, used in list(self._used.items()):
            is_gone = self.directory and not self.directory.has(space)
            if is_gone or time.monotonic() - used >= seconds:
                self._close(space)
            elif time.monotonic() - used >= RESTING_SECONDS and (site := self._open.get(space)):
                site.folder.forget_values()

    def _close(self, space: str) -> None:
        self._used.pop(space, None)
        if site := self._open.pop(space, None):
            site.folder.close()
            pupil_from_cells.cache_clear()  # No name outlives its space in memory.

    def _at_hand(self, token: str) -> Site | None:
        if not self.directory or not self.directory.has(space := space_in(token)):
            return self.front
        self._used[space] = time.monotonic()
        return self._open.get(space)

    def _opened(self, space: str) -> Site:
        assert self.directory
        with self._opening[space]:
            if not (site := self._open.get(space)):
                if len(self._open) >= MOST_OPEN:
                    self._close(min(list(self._open), key=lambda one: self._used.get(one, 0)))
                folder = self.directory.open(space)
                folder.serve_many()
                site = self._open[space] = Site(
                    folder, self.front.address, shared=self.front.shared
                )
                self._used[space] = time.monotonic()
            return site


def many_spaces(directory: Directory, address: Address) -> Sites:
    nowhere = Scratch(directory.place_of("none"))
    nowhere.refusal = StorageError("error.needs_card")
    return Sites(Site(nowhere, address, shared=Shared(directory.root, directory)))
