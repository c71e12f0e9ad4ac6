"""What the child's side needs of whatever runs it: a folder, and a way to get advice."""

from collections.abc import Callable

from exercises.yams.rules import Rules
from exercises.yams.solver.size import is_solvable
from exercises.yams.strategy import Advisor
from trainer_app.language.translation import DEFAULT_LANGUAGE, Words, words_in
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError


class Host:
    """As it stands, a family's own device. A server overrides who gets in."""

    # The pocket edition: the folder is in the browser, with no teacher's pages and no printing.
    is_pocket = False

    def __init__(self, folder: Folder, advisor: Callable[[Rules], Advisor | None]) -> None:
        self.folder = folder
        # It never waits: None means that the advisor is not ready yet.
        self.advisor = advisor
        self.games = OpenGames(folder)
        # By a pupil's id: their browser's cookie, and the codes that friends have given there.
        self.invited: dict[str, tuple[str, dict[str, list[str]]]] = {}

    @property
    def set_up(self) -> SetUp:
        return SetUp.HOME

    @property
    def has_pocket(self) -> bool:
        """Whether the pocket edition is served beside this host."""
        return False

    @property
    def words(self) -> Words:
        """For the screens that belong to no pupil."""
        try:
            return words_in(read_settings(self.folder).language)
        except StorageError:
            return words_in(DEFAULT_LANGUAGE)

    def can_advise(self, rules: Rules) -> bool:
        """Whether there is a coach and a champion for these rules."""
        return is_solvable(rules)

    def guess_code(self, pupil_id: str, is_right: Callable[[], bool]) -> bool:
        return is_right()
