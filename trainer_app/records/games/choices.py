"""What a child has bought and wears."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from exercises.rewards.choices import Belongings, Choice, belongings_of
from exercises.rewards.shop import Shop
from exercises.rewards.standing import Standing
from exercises.tutor.learner import Learner
from trainer_app.records.games.finished_games import games_stamp, note_games_changed, small_number
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest, seconds_of, timed_id

_COLUMNS = ("id", "time", "bought", "price", "earned", "worn", "stuck", "gift")
ChoiceTable = dict[str, Any]


def read_belongings(folder: Folder, pupil_id: str) -> Belongings:
    def read() -> Belongings:
        return belongings_of(map(choice_of, choice_tables(folder, pupil_id)))

    return folder.remembered(("choices", pupil_id), games_stamp(folder, pupil_id), read)


def jar_of(learner: Learner, own: Belongings) -> int:
    return Shop({}, Standing(learner.worked), own).purse


def gift_id(one: str, other: str) -> str:
    """Two computers that merge these pupils give their gift the same id."""
    return "b" + "".join(sorted(digest(pupil_id)[:10] for pupil_id in (one, other)))


def gifts_not_due(folder: Folder, ids: Iterable[str]) -> set[str]:
    """Those of merges that were made elsewhere, between pupils who are still two here."""
    gifts = [one for one in ids if one.startswith("b")]
    here = {digest(one)[:10] for one in folder.column("SELECT id FROM pupils")} if gifts else ()
    return {one for one in gifts if one[1:11] in here and one[11:] in here}


def add_choice(folder: Folder, pupil_id: str, choice: Choice, choice_id: str = "") -> None:
    with folder.writing():
        latest = folder.value("SELECT max(id) FROM choices WHERE pupil = ?", pupil_id) or ""
        made = timed_id("c")
        # The last choice must win, also after the clock was put back.
        if made < latest and (second := seconds_of(latest)):
            made = timed_id("c", round(1000 * second) + 1)
        table = {"id": choice_id or made, "time": times.now().isoformat(), **vars(choice)}
        add_choices(folder, pupil_id, [table])


def add_choices(folder: Folder, pupil_id: str, tables: list[ChoiceTable], sender: str = "") -> None:
    rows = [
        (
            *(pupil_id, str(table["id"]), table["time"], one.bought, one.price, one.earned),
            *(json.dumps(one.worn), json.dumps(one.stuck), one.gift, sender),
        )
        for table, one in zip(tables, map(choice_of, tables), strict=True)
    ]
    if folder.add("choices", rows):
        note_games_changed(folder, pupil_id)


def choice_tables(
    folder: Folder, pupil_id: str, condition: str = "1", *values: object
) -> list[ChoiceTable]:
    """In the order in which they were made, and without their empty fields."""
    query = f"SELECT {', '.join(_COLUMNS)} FROM choices WHERE pupil = ? AND {condition} ORDER BY id"
    rows = (
        (*cells, json.loads(worn), json.loads(stuck), gift)
        for *cells, worn, stuck, gift in folder.rows(query, pupil_id, *values)
    )
    return [{name: one for name, one in zip(_COLUMNS, row, strict=True) if one} for row in rows]


def choice_of(table: Mapping[str, Any]) -> Choice:
    """Raises one of `DAMAGE` if this is no choice."""
    return Choice(
        datetime.fromisoformat(table["time"]).toordinal(),
        str(table.get("bought", "")),
        max(small_number(table.get("price", 0)), 0),
        small_number(table.get("earned", 0)),
        {kind: str(thing) for kind, thing in dict(table.get("worn", {})).items()},
        tuple(map(str, table.get("stuck", ()))),
        max(small_number(table.get("gift", 0)), 0),
    )
