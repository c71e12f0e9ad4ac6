"""The rule sets that a folder can play: the shipped ones, and its own in `rules/`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from exercises.messages import YamsError
from exercises.yams.rule_file import MAX_POINTS, parse_rules, rules_content, rules_to_toml
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Count, Rules
from exercises.yams.strategy import simulated_target
from trainer_app.content import levels, read_rule_file, shipped_rules
from trainer_app.records.school.pupils import Pupil, clean_name, editing_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import random_id


def house_rule_files(folder: Folder) -> list[Path]:
    return sorted(folder.root.glob("rules/*.toml"))


def read_house_rules(folder: Folder, path: Path) -> Rules:
    if path.stem in shipped_rules():
        raise YamsError("error.rules_name_taken", name=path.stem)
    return folder.parsed(path, lambda _: read_rule_file(path))


def house_rules(folder: Folder) -> dict[str, Rules]:
    """A broken file is left out here, and named by the folder's check."""
    found = {}
    for path in house_rule_files(folder):
        with suppress(YamsError):
            found[path.stem] = read_house_rules(folder, path)
    return found


def playable_rules(folder: Folder) -> dict[str, Rules]:
    return {**shipped_rules(), **house_rules(folder)}


def rules_of(folder: Folder, pupil: Pupil) -> Rules:
    playable = playable_rules(folder)
    return playable.get(pupil.rules_id) or playable[levels()[pupil.level].rules]


def save_house_rules(folder: Folder, rules: Rules) -> None:
    """Under its name, in place of any house rule set of that name. Games keep their own copy."""
    name = clean_name(rules.name)
    if not name:
        raise YamsError("error.rules_need_name")
    for box in rules.lower:
        least = int(box.count is Count.NONE)
        if not least <= box.points <= MAX_POINTS:
            raise YamsError("error.box_points", box=box_name(box), low=least, high=MAX_POINTS)
    checked = parse_rules(rules_to_toml(replace(rules, name=name)), rules.id, name)
    own = house_rules(folder)
    same = (key for key, one in own.items() if (one.name or key) == name)
    rules_id = next(same, None) or random_id("house-", 5)
    store_house_rules(folder, replace(checked, id=rules_id, target=simulated_target(checked)))


def store_house_rules(folder: Folder, rules: Rules) -> None:
    """Checked rules, under their id."""
    before = house_rules(folder).get(rules.id)
    if before and rules_content(before) != rules_content(rules):
        # A target set by hand was meant for the old points.
        with editing_pupils(folder) as pupils:
            pupils |= {
                p.id: replace(p, target=None) for p in pupils.values() if p.rules == rules.id
            }
    folder.replace(folder.root / "rules" / f"{rules.id}.toml", rules_to_toml(rules).encode())


def delete_house_rules(folder: Folder, rules_id: str) -> None:
    """Its pupils go back to their level's rule set."""
    with editing_pupils(folder) as pupils:
        pupils |= {p.id: replace(p, rules="") for p in pupils.values() if p.rules == rules_id}
    folder.delete(folder.root / "rules" / f"{rules_id}.toml")
