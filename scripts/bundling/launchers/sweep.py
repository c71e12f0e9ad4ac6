"""Deletes what an earlier release left in `python` and `licences`, and then itself.

Old libraries and messages would be loaded with the new ones. So would old compiled modules, as
the files of every release have the same date.
"""

import os
from contextlib import suppress
from pathlib import Path

_FILES = """@FILES@"""

if __name__ == "__main__":
    script = Path(__file__).resolve()
    top = script.parent.parent
    kept = {script, *(top / name for name in _FILES.splitlines())}
    for part in ("python", "licences"):
        for folder, _, files in os.walk(top / part, topdown=False):
            for path in {Path(folder, name) for name in files} - kept:
                with suppress(OSError):
                    path.unlink()
            with suppress(OSError):  # Only an empty folder goes.
                Path(folder).rmdir()
    with suppress(OSError):
        script.unlink()
