"""What becomes of open games when one of their players is erased, or merged into another pupil."""

from collections.abc import Iterator
from typing import NamedTuple

from trainer_app.records.games.journal import Journal, Successors, replay, reseated
from trainer_app.records.storage.folder import Folder


class Fate(NamedTuple):
    game_id: str
    # The pupils at the table today, the one who began first.
    players: list[str]
    # The pupil who will have begun the game, and its journal then. With none, it ends.
    heir: str | None
    journal: Journal | None


def fates_of_games(folder: Folder, successors: Successors) -> Iterator[Fate]:
    """Nothing is changed. A game ends only if nobody could open it, or it would play otherwise."""
    rows = folder.rows("SELECT id, pupil, mode, journal FROM open_games ORDER BY pupil, mode")
    places = {(starter, mode) for _, starter, mode, _ in rows}
    for game_id, starter, mode, text in rows:
        if starter in successors or any(f'"{one}"' in text for one in successors):
            heir, journal = successors.get(starter, starter), replay(text)
            has_a_place = heir and (heir == starter or (heir, mode) not in places)
            after = reseated(journal, successors) if journal and has_a_place else None
            yield Fate(game_id, journal.pupils if journal else [starter], heir, after)


def reseat_games(folder: Folder, successors: Successors) -> None:
    for game_id, _, heir, journal in fates_of_games(folder, successors):
        if journal:
            change = "UPDATE open_games SET pupil = ?, journal = ? WHERE id = ?"
            folder.run(change, heir, journal.text, game_id)
        else:
            folder.run("DELETE FROM open_games WHERE id = ?", game_id)
