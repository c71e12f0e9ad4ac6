"""The rule sets that a folder can play: the shipped ones, and its own in `rules/`."""

from contextlib import suppress
from pathlib import Path

from exercises.messages import YamsError
from exercises.yams.rules import Rules
from trainer_app.content import levels, read_rule_file, shipped_rules
from trainer_app.records.folder import Folder
from trainer_app.records.pupils import Pupil


def house_rule_files(folder: Folder) -> list[Path]:
    return sorted(folder.root.glob("rules/*.toml"))


def read_house_rules(folder: Folder, path: Path) -> Rules:
    if path.stem in shipped_rules():
        raise YamsError("error.rules_name_taken", name=path.stem)
    return folder.parsed(path, lambda _: read_rule_file(path))


def playable_rules(folder: Folder) -> dict[str, Rules]:
    """A broken file is left out here, and named by the folder's check."""
    found = dict(shipped_rules())
    for path in house_rule_files(folder):
        with suppress(YamsError):
            found[path.stem] = read_house_rules(folder, path)
    return found


def rules_of(folder: Folder, pupil: Pupil) -> Rules:
    playable = playable_rules(folder)
    return playable.get(pupil.rules_id) or playable[levels()[pupil.level].rules]
