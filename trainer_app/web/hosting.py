"""What the pages and routes of one served folder share."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from starlette.requests import HTTPConnection
from starlette.responses import Response

from exercises.messages import YamsError
from trainer_app.advice.advisors import Advisors
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.host import Host
from trainer_app.records.school.access import new_secret, sign_out
from trainer_app.records.school.password import has_password
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.settings import read_settings
from trainer_app.records.school.tablets import remember_open
from trainer_app.records.spaces.directory import Directory
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.web.address import EVERY_NETWORK, THIS_COMPUTER, Address
from trainer_app.web.devices import Devices
from trainer_app.web.throttle import Throttle

COOKIE, TABLET_COOKIE = "yams", "yams-tablet"
COOKIE_SECONDS = 365 * 24 * 3600


class Shared:
    """What all the spaces of one server have in common."""

    def __init__(self, root: Path, directory: Directory | None = None) -> None:
        self.root, self.directory = root, directory
        self.advisors = Advisors(root / "cache")
        self.password_guesses = Throttle(longest_wait=60)


class Site(Host):
    def __init__(
        self,
        folder: Folder,
        address: Address,
        listen_on: Callable[[str], None] = lambda _: None,
        shared: Shared | None = None,
    ) -> None:
        self.shared = shared or Shared(folder.root)
        super().__init__(folder, lambda rules: self.shared.advisors.ready(rules, folder.space))
        self.address = address
        self.devices = Devices()
        self._listen_on = listen_on
        self._switching = threading.Lock()
        self.code_guesses = Throttle(longest_wait=120)
        # By teacher, a recovery code that has just been made, until they have put it away.
        self.recovery_codes: dict[str, str] = {}
        self._language = super().words.language

    @property
    def words(self) -> Words:
        """While the store cannot be read, the class keeps its last language."""
        with suppress(StorageError):
            self._language = read_settings(self.folder).language
        return words_in(self._language)

    @property
    def set_up(self) -> SetUp:
        return self.address.set_up

    @property
    def has_pocket(self) -> bool:
        return self.address.has_pocket

    def open_to_tablets(self, is_open: bool) -> None:
        """At once, and for the next start. No tablet is ever in under one computer's rules."""
        with self._switching:
            before = self.address
            if is_open:
                if not has_password(self.folder):
                    raise YamsError("tablets.needs_password")
                self.address = replace(before, host=EVERY_NETWORK)
                try:
                    self._listen_on(EVERY_NETWORK)
                except YamsError as error:
                    self.address = before
                    raise YamsError("tablets.port_taken", port=str(before.port)) from error
            else:
                self._listen_on(THIS_COMPUTER)
                self.address = replace(before, host=THIS_COMPUTER)
                self.devices.forget()
            remember_open(self.folder, is_open)

    def guess_code(self, pupil_id: str, is_right: Callable[[], bool]) -> bool:
        return self.code_guesses.guess(pupil_id, is_right)

    def forget_browser(self, response: Response) -> None:
        """Give it a cookie that stands for nobody. This works on a full disk too."""
        self.set_cookie(response, self.folder.marked(new_secret()))

    def set_cookie(
        self,
        response: Response,
        cookie: str,
        name: str = COOKIE,
        seconds: int | None = COOKIE_SECONDS,
    ) -> None:
        response.set_cookie(
            name,
            cookie,
            max_age=seconds,
            path=self.address.base or "/",
            # A browser would drop a secure cookie on a classroom's plain HTTP.
            secure=self.address.public_url.startswith("https:"),
            httponly=True,
            samesite="lax",
        )


def site_of(request: HTTPConnection) -> Site:
    """The one that the request's cookie names, as the gate has found it."""
    site: Site = request.scope["site"]
    return site


def end_sign_in(request: HTTPConnection) -> None:
    """End what the request's cookie stands for."""
    with suppress(StorageError):
        sign_out(site_of(request).folder, request.cookies.get(COOKIE, ""))
