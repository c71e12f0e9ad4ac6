"""What a child has bought and wears: lines among their games, which travel and merge with them."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import cast

from exercises.rewards.choices import Belongings, Choice, belongings_of
from trainer_app.records.games.finished_games import CHOICE, DAMAGE, add_records, games_path
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder, signature
from trainer_app.records.storage.ids import seconds_of, timed_id


def read_belongings(folder: Folder, pupil_id: str) -> Belongings:
    return _read(folder, pupil_id)[0]


def add_choice(folder: Folder, pupil_id: str, choice: Choice) -> None:
    with folder.writing():
        choice_id, latest = timed_id("c"), _read(folder, pupil_id)[1]
        # The last choice must win, also after the clock was put back.
        if choice_id < latest and (second := seconds_of(latest)):
            choice_id = timed_id("c", round(1000 * second) + 1)
        record = {
            "id": choice_id,
            "time": times.now().isoformat(),
            "mode": CHOICE,
            # An earlier release takes it for a round given up, which it keeps and shows nowhere.
            "topic": CHOICE,
            "complete": False,
            "total": 0,
        }
        made = {name: value for name, value in vars(choice).items() if value and name != "day"}
        add_records(folder, pupil_id, [record | made])


def _read(folder: Folder, pupil_id: str) -> tuple[Belongings, str]:
    """With the latest choice's id. No game is parsed, as a whole class's animals may be wanted."""
    path = games_path(folder, pupil_id)
    now, known = signature(path), folder.memory.get(("choices", path))
    if known is None or known[0] != now:
        choices = dict(_choices_in(folder.read_bytes(path)))
        found = belongings_of(choices[one] for one in sorted(choices)), max(choices, default="")
        known = folder.memory["choices", path] = now, found
    return cast(tuple[Belongings, str], known[1])


def _choices_in(raw: bytes) -> Iterator[tuple[str, Choice]]:
    mark = json.dumps(CHOICE).encode()
    for line in (line for line in raw.splitlines() if mark in line):
        try:
            record = json.loads(line)
            choice = Choice(
                datetime.fromisoformat(record["time"]).toordinal(),
                str(record.get("bought", "")),
                max(int(record.get("price", 0)), 0),
                int(record.get("earned", 0)),
                {kind: str(thing) for kind, thing in dict(record.get("worn", {})).items()},
                tuple(map(str, record.get("stuck", ()))),
            )
            if record["mode"] == CHOICE:
                yield str(record["id"]), choice
        except (*DAMAGE, AttributeError):
            continue
