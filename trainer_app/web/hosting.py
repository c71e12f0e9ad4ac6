"""What the pages and routes of one running server share."""

from starlette.responses import Response

from trainer_app.advice.advisors import Advisors
from trainer_app.language.translation import DEFAULT_LANGUAGE, Words, words_in
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import Folder, StorageError
from trainer_app.web.address import Address, SetUp
from trainer_app.web.throttle import Throttle

COOKIE = "yams"
COOKIE_SECONDS = 365 * 24 * 3600


class Site:
    def __init__(self, folder: Folder, address: Address) -> None:
        self.folder = folder
        self.address = address
        self.games = OpenGames(folder)
        self.advisors = Advisors(folder.root / "cache")
        self.password_guesses = Throttle(longest_wait=60)
        self.code_guesses = Throttle(longest_wait=120)
        # By a pupil's id: their browser's cookie, and the codes that friends have given there.
        self.invited: dict[str, tuple[str, dict[str, list[str]]]] = {}

    @property
    def set_up(self) -> SetUp:
        return self.address.set_up

    @property
    def words(self) -> Words:
        """For the screens that belong to no pupil."""
        try:
            return words_in(read_settings(self.folder).language)
        except StorageError:
            return words_in(DEFAULT_LANGUAGE)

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
