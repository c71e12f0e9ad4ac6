"""Windows' rules for a file that another program has open, imposed on any system."""

import errno
import os
from pathlib import Path


class OtherProgram:
    """What it holds cannot be written, replaced or deleted, nor can its folder be moved."""

    def __init__(self, monkeypatch):
        self.holds = lambda path: False
        self.lets_read = True
        self.pauses = []
        monkeypatch.setattr("trainer_app.files.time.sleep", self.pauses.append)
        for owner, name, paths in [
            (Path, "replace", 2),
            (Path, "rename", 2),
            (Path, "unlink", 1),
            (os, "truncate", 1),
        ]:
            monkeypatch.setattr(owner, name, self._guarded(getattr(owner, name), paths))
        real_open = Path.open

        def opening(path, mode="r", *more, **named):
            if mode not in ("r", "rb") or not self.lets_read:
                self._refuse_if_held(path)
            return real_open(path, mode, *more, **named)

        monkeypatch.setattr(Path, "open", opening)

    def _guarded(self, real, paths):
        def step(*arguments, **named):
            for path in arguments[:paths]:
                self._refuse_if_held(Path(path))
            return real(*arguments, **named)

        return step

    def _refuse_if_held(self, path):
        if any(one.is_file() and self.holds(one) for one in [path, *path.rglob("*")]):
            raise PermissionError(errno.EACCES, "used by another process", str(path))
