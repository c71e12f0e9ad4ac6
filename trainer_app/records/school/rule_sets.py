"""The rule sets that a folder can play: the shipped ones, and its own in `rules/`."""

import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from exercises.messages import Message, YamsError, say
from exercises.yams.rule_file import MAX_POINTS, parse_rules, rules_content, rules_to_toml
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Count, Rules
from exercises.yams.strategy import simulated_target
from trainer_app.content import levels, read_rule_file, rules_name, shipped_rules
from trainer_app.files import decode
from trainer_app.language.translation import languages, words_in
from trainer_app.records.school.pupils import (
    Pupil,
    all_pupils,
    as_spelled,
    clean_name,
    editing_pupils,
)
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import random_id
from trainer_app.records.storage.side_files import stage_file
from trainer_app.spreadsheets.csv_files import fold

_RETIRED = "retired"


def house_rule_files(folder: Folder) -> list[Path]:
    return sorted(folder.root.glob("rules/*.toml"))


def read_house_rules(folder: Folder, path: Path) -> Rules:
    if path.stem in shipped_rules():
        raise YamsError("error.rules_name_taken", name=path.stem)
    return folder.remembered(path, folder.read_bytes(path), lambda: read_rule_file(path))


def house_rules(folder: Folder) -> dict[str, Rules]:
    """A broken file is left out here, and named by the folder's check."""
    found = {}
    for path in house_rule_files(folder):
        with suppress(YamsError):
            found[path.stem] = read_house_rules(folder, path)
    return found


def playable_rules(folder: Folder) -> dict[str, Rules]:
    return {**shipped_rules(), **house_rules(folder)}


def printed_rules(folder: Folder) -> list[Rules]:
    """All that a worksheet's code may stand for: today's rule sets, then the retired ones."""
    found = list(playable_rules(folder).values())
    for path in sorted(folder.root.glob(f"rules/*.{_RETIRED}")):
        with suppress(YamsError):
            rules_id = path.name.rsplit(".", 2)[0]
            found.append(parse_rules(decode(folder.read_bytes(path)), rules_id, path.name))
    return found


def house_rules_named(folder: Folder, name: str) -> Rules | None:
    own = {one.name or one.id: one for one in house_rules(folder).values()}
    return own.get(as_spelled(name, own))


def replaced_rules(folder: Folder, name: str, edited: str = "") -> Rules | None:
    """What saving under `name` takes the place of. `edited` is the id of the rules to rename."""
    before, namesake = house_rules(folder).get(edited), house_rules_named(folder, name)
    if before and namesake and namesake.id != before.id and name != (before.name or before.id):
        raise YamsError("error.house_name_taken", name=namesake.name or namesake.id)
    return before or namesake


def rules_losses(folder: Folder, rules_id: str) -> list[Message]:
    """Who is touched when these rules change or go."""
    players = [pupil for pupil in all_pupils(folder) if pupil.rules == rules_id]
    targets = sum(pupil.target is not None for pupil in players)
    reset = [say("loss.targets", count=targets)] if targets else []
    return [say("loss.rules_players", count=len(players)), *reset, say("loss.codes_stay")]


def rules_of(folder: Folder, pupil: Pupil) -> Rules:
    playable = playable_rules(folder)
    return playable.get(pupil.rules_id) or playable[levels()[pupil.level].rules]


def save_house_rules(folder: Folder, rules: Rules, edited: str = "") -> None:
    """In place of the house rules `edited`, or else of any of that name. Games keep their copy."""
    name = clean_name(rules.name)
    if not name:
        raise YamsError("error.rules_need_name")
    if fold(name) in _shipped_names():
        raise YamsError("error.rules_name_taken", name=name)
    for box in rules.lower:
        least = int(box.count is Count.NONE)
        if not least <= box.points <= MAX_POINTS:
            raise YamsError("error.box_points", box=box_name(box), low=least, high=MAX_POINTS)
    checked = parse_rules(rules_to_toml(replace(rules, name=name)), rules.id, name)
    target = simulated_target(checked)
    with folder.writing():
        earlier = replaced_rules(folder, name, edited)
        rules_id = earlier.id if earlier else random_id("house-", 5)
        if earlier and rules_content(earlier) != rules_content(checked):
            _retire(folder, earlier)
        store_house_rules(folder, replace(checked, id=rules_id, target=target))


def store_house_rules(folder: Folder, rules: Rules) -> None:
    """Checked rules, under their id."""
    before = house_rules(folder).get(rules.id)
    if before and rules_content(before) != rules_content(rules):
        # A target set by hand was meant for the old points.
        with editing_pupils(folder) as pupils:
            pupils |= {
                p.id: replace(p, target=None) for p in pupils.values() if p.rules == rules.id
            }
    stage_file(folder, f"rules/{rules.id}.toml", rules_to_toml(rules).encode())


def delete_house_rules(folder: Folder, rules_id: str) -> None:
    """Its pupils go back to their level's rule set."""
    with editing_pupils(folder) as pupils:
        pupils |= {p.id: replace(p, rules="") for p in pupils.values() if p.rules == rules_id}
        if rules := house_rules(folder).get(rules_id):
            _retire(folder, rules)
        stage_file(folder, f"rules/{rules_id}.toml", None)


def _retire(folder: Folder, rules: Rules) -> None:
    """Keep this version for the worksheets that were printed with it."""
    name = f"{rules.id}.{zlib.crc32(rules_content(rules).encode()):08x}.{_RETIRED}"
    stage_file(folder, f"rules/{name}", rules_to_toml(rules).encode())


def _shipped_names() -> set[str]:
    """In every language, since each pupil reads the list of games in their own."""
    names = [rules_name(rules) for rules in shipped_rules().values()]
    translated = (words_in(language).of(name) for language in languages() for name in names)
    return set(map(fold, [*translated, *shipped_rules()]))
