"""Games in play. A move is on disk before anyone sees its result, and counts once."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from exercises.messages import YamsError
from exercises.play.activities import Mode, Setup
from exercises.play.moves import GiveUp, Move
from trainer_app import files
from trainer_app.records.answers import answer_files
from trainer_app.records.answers.rows import Row
from trainer_app.records.games.finished_games import add_records, record_of
from trainer_app.records.games.journal import (
    DamagedJournalError,
    Journal,
    first_line,
    readable_rows,
    replay,
    with_move,
)
from trainer_app.records.games.paces import with_paces
from trainer_app.records.school.pupils import find_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder, Signature, StorageError, signature
from trainer_app.records.storage.ids import timed_id
from trainer_app.records.storage.set_aside import set_aside

OPEN = "open"
ENDED = "ended"


class GameSetAsideError(YamsError):
    """The pupil's open game was damaged. They can start another."""


class OpenGames:
    """A pupil has at most one open game of each mode, in `open/<pupil id>.<mode>.jsonl`."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._replayed: dict[Path, tuple[Signature, Journal]] = {}
        self._just_ended: dict[str, Journal] = {}
        # Games with a row that their journal has and an answers file may not.
        self._behind: set[str] = set()
        self._locks: defaultdict[str, threading.RLock] = defaultdict(threading.RLock)

    def of(self, pupil_id: str) -> list[Journal]:
        """The pupil's open games, the one played last first."""
        with self._locks[pupil_id]:
            found = [self._load(self._path(pupil_id, mode)) for mode in Mode]
        return sorted(filter(None, found), key=lambda journal: journal.time, reverse=True)

    def find(self, pupil_id: str, game_id: str) -> Journal | None:
        """An open game of the pupil, or the one that they have just ended."""
        known = [*self.of(pupil_id), self._just_ended.get(pupil_id)]
        return next((journal for journal in known if journal and journal.id == game_id), None)

    def start(self, pupil_id: str, setup: Setup) -> Journal:
        """Begin a game, or return the open one: a second tap or tab must not replace it."""
        path = self._path(pupil_id, setup.mode)
        with self._locks[pupil_id]:
            journal = self._load(path)
            if journal is None:
                line = first_line(timed_id("g"), with_paces(self.folder, setup), times.now())
                self.folder.replace(path, line)
                journal = replay(line)
                self._replayed[path] = signature(path), journal
            return journal

    def play(
        self,
        pupil_id: str,
        game_id: str,
        number: int,
        move: Callable[[Journal], Move | None],
        ms: int = 0,
    ) -> Journal | None:
        """Play the game's move `number`. A repeated or late move changes nothing."""
        with self._locks[pupil_id]:
            before = self.find(pupil_id, game_id)
            if before is None or before.moves != number or before.state.is_over:
                return before
            path, made = self._path(pupil_id, before.setup.mode), move(before)
            if made is None:
                return before
            journal, line = with_move(before, made, times.now(), ms)
            with self.folder.writing():
                # A merge or an erasure may have changed its players since it was read.
                if self._replayed.get(path, (None,))[0] != signature(path):
                    return self.find(pupil_id, game_id)
                files.append_whole(path, line)
                written = signature(path)
            self._flush_or_undo(path, before.length)
            self._replayed[path] = written, journal
            if new_rows := journal.rows[len(before.rows) :]:
                self._log(journal, new_rows)
            if journal.state.is_over:
                self._just_ended[pupil_id] = journal
                self._end(path, journal)
            return journal

    def stop(self, pupil_id: str, journal: Journal) -> None:
        """End an open game where it stands. Its answers stay."""
        self.play(pupil_id, journal.id, journal.moves, lambda _: GiveUp())

    def catch_up(self) -> None:
        """At a start, store the rows that a crash has left in journals alone."""
        self.retry()
        for path in sorted(self.folder.root.glob(f"{OPEN}/*.jsonl")):
            with suppress(StorageError):
                answer_files.add_to_their_files(
                    self.folder, readable_rows(self.folder.read_bytes(path))
                )

    def retry(self, pupil_id: str = "*") -> None:
        """Store what a full disk or a locked file has held back, for one pupil or for all."""
        for path in sorted(self.folder.root.glob(f"{ENDED}/{pupil_id}.*.jsonl")):
            with self._locks[_starter_of(path)], suppress(YamsError):
                self._load(path)
        for path, (_, known) in self._replayed.copy().items():
            if known.id in self._behind and pupil_id in ("*", _starter_of(path)):
                with self._locks[_starter_of(path)], suppress(YamsError):
                    # Unless the file has changed since: the pupil's next request deals with that.
                    if self._replayed.get(path) == (signature(path), known):
                        answer_files.add_to_their_files(self.folder, known.rows)
                        self._behind.discard(known.id)

    def _path(self, pupil_id: str, mode: Mode) -> Path:
        return self.folder.root / OPEN / f"{pupil_id}.{mode}.jsonl"

    def _load(self, path: Path) -> Journal | None:
        now = signature(path)
        known, journal = self._replayed.get(path, (None, None))
        if now is not None and now == known:
            return journal
        self._replayed.pop(path, None)
        if now is None:
            return None
        raw = self.folder.read_bytes(path)
        try:
            journal = replay(raw)
        except DamagedJournalError as error:
            answer_files.add_to_their_files(self.folder, readable_rows(raw))
            set_aside(self.folder, path)
            raise GameSetAsideError("notice.game_set_aside") from error
        if journal.length < len(raw):
            with self.folder.writing():
                files.cut(path, journal.length)
        self._behind.add(journal.id)
        if journal.state.is_over:
            self._end(path, journal)
            return None
        self._replayed[path] = signature(path), journal
        return journal

    def _flush_or_undo(self, path: Path, length: int) -> None:
        # Outside the folder's lock, so that a slow disk holds up only this child.
        try:
            files.flush(path)
        except OSError as error:
            with suppress(OSError):
                files.cut(path, length)
            raise StorageError("error.cannot_save", cause=files.cause_of(error)) from error

    def _log(self, journal: Journal, new_rows: Sequence[Row]) -> None:
        """Write a move's rows. If that fails, the journal holds them until the next chance."""
        try:
            appended = (answer_files.append_new(self.folder, row) for row in new_rows)
            if journal.id in self._behind or not all(appended):
                answer_files.add_to_their_files(self.folder, journal.rows)
            self._behind.discard(journal.id)
        except StorageError:
            self._behind.add(journal.id)

    def _end(self, path: Path, journal: Journal) -> None:
        """Turn the journal into records or, failing that, move it so that another game can open."""
        self._replayed.pop(path, None)
        was_played = journal.moves > 1 or not journal.state.given_up
        try:
            with self.folder.writing():
                for seat, player in enumerate(journal.setup.players):
                    if was_played and find_pupil(self.folder, player.pupil):
                        ended = journal.id, journal.time, journal.setup, journal.state
                        add_records(self.folder, player.pupil, [record_of(*ended, seat)])
            answer_files.add_to_their_files(self.folder, journal.rows)
            self.folder.delete(path)
        except StorageError:
            with suppress(StorageError), self.folder.writing():
                (self.folder.root / ENDED).mkdir(exist_ok=True)
                files.move(
                    path, self.folder.root / ENDED / f"{_starter_of(path)}.{journal.id}.jsonl"
                )
        self._behind.discard(journal.id)


def _starter_of(journal_path: Path) -> str:
    return journal_path.name.partition(".")[0]
