"""The folders that one process serves. A space is in memory only while it is in use."""

import threading
import time
from collections import defaultdict

from starlette.concurrency import run_in_threadpool

from trainer_app.records.school.time_zone import follow_zone_of
from trainer_app.records.spaces.directory import Directory, space_in
from trainer_app.records.storage.folder import Scratch
from trainer_app.records.storage.store import StorageError
from trainer_app.web.address import Address
from trainer_app.web.hosting import Shared, Site

IDLE_SECONDS = 20 * 60


class Sites:
    """`front` is the one folder or, among many spaces, an empty one for those who are in none."""

    def __init__(self, front: Site) -> None:
        self.front, self.directory = front, front.shared.directory
        self._open: dict[str, Site] = {}
        self._used: dict[str, float] = {}
        self._opening: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def of(self, token: str) -> Site:
        """The site that a cookie, key or code names. Its time zone holds from here on."""
        site = self._at_hand(token) or self._opened(space_in(token))
        follow_zone_of(site.folder)
        return site

    async def find(self, token: str) -> Site:
        """As `of`, for the event loop: a space that is slow to open holds up no other."""
        site = self._at_hand(token) or await run_in_threadpool(self._opened, space_in(token))
        follow_zone_of(site.folder)
        return site

    def in_use(self) -> list[Site]:
        return list(self._open.values()) if self.directory else [self.front]

    def close_idle(self, seconds: float = IDLE_SECONDS) -> None:
        """A request that still holds a closed site only opens its store again."""
        for space, used in list(self._used.items()):
            is_gone = self.directory and not self.directory.has(space)
            if is_gone or time.monotonic() - used >= seconds:
                self._used.pop(space, None)
                if site := self._open.pop(space, None):
                    site.folder.close()

    def _at_hand(self, token: str) -> Site | None:
        if not self.directory or not self.directory.has(space := space_in(token)):
            return self.front
        self._used[space] = time.monotonic()
        return self._open.get(space)

    def _opened(self, space: str) -> Site:
        assert self.directory
        with self._opening[space]:
            if not (site := self._open.get(space)):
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
