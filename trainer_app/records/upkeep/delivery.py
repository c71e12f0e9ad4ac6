"""A family's file once read. Erasing needs this at home too, where its readers cannot load."""

from collections.abc import Collection
from dataclasses import dataclass, field

from trainer_app.records.answers.rows import Row
from trainer_app.records.games.finished_games import Record


@dataclass(frozen=True)
class Delivery:
    """One pupil's part of a file. `sender` is their id in the folder that it comes from."""

    file: str
    sender: str
    name: str
    rows: Collection[Row]
    games: list[Record] = field(default_factory=list)
