"""What the pages and routes of one running server share."""

from collections.abc import Callable

from starlette.responses import Response

from trainer_app.advice.advisors import Advisors
from trainer_app.pupil.host import Host
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage.folder import Folder
from trainer_app.web.address import Address
from trainer_app.web.throttle import Throttle

COOKIE = "yams"
COOKIE_SECONDS = 365 * 24 * 3600


class Site(Host):
    def __init__(self, folder: Folder, address: Address) -> None:
        super().__init__(folder, Advisors(folder.root / "cache").ready)
        self.address = address
        self.password_guesses = Throttle(longest_wait=60)
        self.code_guesses = Throttle(longest_wait=120)

    @property
    def set_up(self) -> SetUp:
        return self.address.set_up

    def guess_code(self, pupil_id: str, is_right: Callable[[], bool]) -> bool:
        return self.code_guesses.guess(pupil_id, is_right)

    def set_cookie(self, response: Response, cookie: str) -> None:
        response.set_cookie(
            COOKIE,
            cookie,
            max_age=COOKIE_SECONDS,
            path=self.address.base or "/",
            # A browser would drop a secure cookie on a classroom's plain HTTP.
            secure=self.address.public_url.startswith("https:"),
            httponly=True,
            samesite="lax",
        )
