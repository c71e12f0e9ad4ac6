"""How the app is reached, and what its pages and routes share."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.responses import Response

from trainer_app.advisors import Advisors
from trainer_app.records.folder import Folder, StorageError
from trainer_app.records.open_games import OpenGames
from trainer_app.records.settings import read_settings
from trainer_app.throttle import Throttle
from trainer_app.translation import DEFAULT_LANGUAGE, Words, words_in

COOKIE = "yams"
COOKIE_SECONDS = 365 * 24 * 3600
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    port: int = 8501

    @property
    def url(self) -> str:
        return f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"

    def accepts(self, host_header: str, origin: str | None) -> bool:
        """Whether a request is meant for this app and comes from one of its own pages."""
        try:
            name = urlsplit(f"//{host_header}").hostname
        except ValueError:
            return False
        return name in (*LOOPBACK_NAMES, self.host) and origin in (None, f"http://{host_header}")


class Site:
    def __init__(self, folder: Folder, address: Address) -> None:
        self.folder = folder
        self.address = address
        self.games = OpenGames(folder)
        self.advisors = Advisors(folder.root / "cache")
        self.password_guesses = Throttle(longest_wait=60)

    @property
    def words(self) -> Words:
        """For the screens that belong to no pupil."""
        try:
            return words_in(read_settings(self.folder).language)
        except StorageError:
            return words_in(DEFAULT_LANGUAGE)

    def set_cookie(self, response: Response, cookie: str) -> None:
        response.set_cookie(COOKIE, cookie, max_age=COOKIE_SECONDS, httponly=True, samesite="lax")
