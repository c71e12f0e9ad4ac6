"""Replacing a folder's contents with others, wholly or not at all.

Old files are moved aside, never deleted, until the last new one is in place. Until then, a failure
or a crash is undone by moving everything back. The caller holds the folder's lock.
"""

import json
import shutil
import stat
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from trainer_app.files import move, patiently, remove, write_whole

_WORK = "unpacking"
_NEW, _OLD, _PLAN = (f"{_WORK}/{name}" for name in ("new", "old", "plan.json"))
# Earlier releases deleted the old data first, and moved the new out of this folder.
_EARLIER_WORK, _EARLIER_MARK = "restoring", "cleared"


def staging_folder(root: Path) -> Path:
    """Where to put the new contents."""
    clear_traces(root)
    return root / _NEW


def clear_traces(root: Path) -> None:
    """Delete what a settled swap has left. The plan goes first, so that no undoing can follow."""
    if (root / _WORK).exists():
        remove(root / _PLAN)
        for path in (root / _WORK).rglob("*"):
            if not path.is_symlink() and not path.stat().st_mode & stat.S_IWUSR:
                path.chmod(stat.S_IRWXU)  # Windows does not delete what is read-only.
        patiently(shutil.rmtree, root / _WORK)


def swap(root: Path, names: Sequence[str], last: str) -> None:
    """Each name gets the staged content, or goes. Replacing the file `last` makes it final."""
    plan = {"arrives": {name: (root / _NEW / name).exists() for name in names}, "last": last}
    (root / _OLD).mkdir()
    write_whole(root / _PLAN, json.dumps(plan).encode())
    for name in names:
        _move_if_there(root / name, root / _OLD / name)
        _move_if_there(root / _NEW / name, root / name)
    move(root / _NEW / last, root / last)


def is_half_done(root: Path) -> bool:
    return (root / _PLAN).exists()


def has_left_traces(root: Path) -> bool:
    return (root / _WORK).exists() or (root / _EARLIER_WORK).exists()


def settle(root: Path) -> None:
    """Undo a swap that is not final, and clear up. This too may be cut short, and run again."""
    if (root / _EARLIER_WORK).exists():
        _finish_earlier_restore(root)
    if is_half_done(root):
        plan = json.loads(patiently(Path.read_bytes, root / _PLAN))
        if (root / _NEW / plan["last"]).exists():
            for name, arrives in plan["arrives"].items():
                if arrives and not (root / _NEW / name).exists():
                    move(root / name, root / _NEW / name)
                _move_if_there(root / _OLD / name, root / name)
    with suppress(OSError):  # The data is whole by now. What cannot go yet goes at the next write.
        clear_traces(root)


def _move_if_there(source: Path, target: Path) -> None:
    if source.exists():
        move(source, target)


def _finish_earlier_restore(root: Path) -> None:
    source = root / _EARLIER_WORK
    if any(source.iterdir()) and not (source / _EARLIER_MARK).exists():
        for name in ("pupils.csv", "settings.json", "assignments.json", "challenges.json"):
            remove(root / name)
        for name in ("answers", "games", "open", "ended", "set-aside", "rules"):
            if (root / name).exists():
                patiently(shutil.rmtree, root / name)
        write_whole(source / _EARLIER_MARK, b"")
    for path in list(source.iterdir()):
        if path.name != _EARLIER_MARK:
            move(path, root / path.name)
    patiently(shutil.rmtree, source)
