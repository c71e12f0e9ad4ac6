"""Games in play. A move and its answer are stored together, before anyone sees the result."""

from collections.abc import Callable
from functools import partial

from exercises.messages import YamsError
from exercises.play.activities import Setup
from exercises.play.moves import GiveUp, Move
from trainer_app.records.answers.history import add_answers
from trainer_app.records.answers.rows import row_of
from trainer_app.records.games.finished_games import add_records, record_of
from trainer_app.records.games.journal import Journal, first_line, replay, with_move
from trainer_app.records.games.paces import with_paces
from trainer_app.records.school.challenges import close_challenge
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import timed_id
from trainer_app.records.storage.side_files import aside_name, stage_file


class GameSetAsideError(YamsError):
    """The pupil's open game was damaged. They can start another."""


class OpenGames:
    """A pupil has at most one open game of each mode."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._just_ended: dict[str, Journal] = {}

    def of(self, pupil_id: str) -> list[Journal]:
        """The pupil's open games, the one played last first."""
        rows = self.folder.rows("SELECT mode, journal FROM open_games WHERE pupil = ?", pupil_id)
        found = [self._replayed(pupil_id, *row) for row in rows]
        return sorted(found, key=lambda journal: journal.time, reverse=True)

    def find(self, pupil_id: str, game_id: str) -> Journal | None:
        """An open game of the pupil, or the one that they have just ended."""
        query = "SELECT mode, journal FROM open_games WHERE id = ? AND pupil = ?"
        for row in self.folder.rows(query, game_id, pupil_id):
            return self._replayed(pupil_id, *row)
        ended = self._just_ended.get(pupil_id)
        return ended if ended and ended.id == game_id else None

    def start(self, pupil_id: str, setup: Setup) -> Journal:
        """Begin a game, or return the open one: a second tap or tab must not replace it."""
        text = first_line(game_id := timed_id("g"), with_paces(self.folder, setup), times.now())
        with self.folder.writing():
            for player in setup.players:
                get_pupil(self.folder, player.pupil or pupil_id)
            if self.folder.add("open_games", [(game_id, pupil_id, setup.mode.value, text)]):
                close_challenge(self.folder, setup.challenge, only_for=pupil_id)
            query = "SELECT mode, journal FROM open_games WHERE pupil = ? AND mode = ?"
            [row] = self.folder.rows(query, pupil_id, setup.mode.value)
        return self._replayed(pupil_id, *row)

    def play(
        self,
        pupil_id: str,
        game_id: str,
        number: int,
        move: Callable[[Journal], Move | None],
        ms: int = 0,
    ) -> Journal | None:
        """Play the game's move `number`. A repeated or late move changes nothing."""
        before = self.find(pupil_id, game_id)
        if before is None or before.moves != number or before.state.is_over:
            return before
        if (made := move(before)) is None:
            return before
        journal = with_move(before, made, times.now(), ms)
        with self.folder.writing():
            # Another tab, a merge or an erasure may have changed the game since it was read.
            change = "UPDATE open_games SET journal = ? WHERE id = ? AND pupil = ? AND journal = ?"
            if not self.folder.run(change, journal.text, game_id, pupil_id, before.text):
                return self.find(pupil_id, game_id)
            self._log(journal)
            if journal.state.is_over:
                end_game(self.folder, journal)
                self._just_ended[pupil_id] = journal
        return self.folder.remembered(
            (pupil_id, journal.setup.mode.value), journal.text, lambda: journal
        )

    def stop(self, pupil_id: str, journal: Journal) -> None:
        """End an open game where it stands. Its answers stay."""
        self.play(pupil_id, journal.id, journal.moves, lambda _: GiveUp())

    def _log(self, journal: Journal) -> None:
        for attempt, seat, _, time, ms in journal.to_log:
            if (player := journal.setup.players[seat]).pupil:
                row = row_of(attempt, player, journal.setup, journal.id, time, ms, timed_id("a"))
                add_answers(self.folder, player.pupil, [row])

    def _replayed(self, pupil_id: str, mode: str, text: str) -> Journal:
        if journal := self.folder.remembered((pupil_id, mode), text, partial(replay, text)):
            return journal
        with self.folder.writing():
            stage_file(self.folder, aside_name(f"{pupil_id}.jsonl"), text.encode())
            self.folder.run("DELETE FROM open_games WHERE journal = ?", text)
        raise GameSetAsideError("notice.game_set_aside")


def end_game(folder: Folder, journal: Journal) -> None:
    """The journal becomes a record for each pupil, unless the game was given up at once."""
    folder.run("DELETE FROM open_games WHERE id = ?", journal.id)
    for seat, player in enumerate(journal.setup.players):
        if player.pupil and (journal.moves > 1 or not journal.state.given_up):
            ended = journal.id, journal.time, journal.setup, journal.state
            add_records(folder, player.pupil, [record_of(*ended, seat)])
