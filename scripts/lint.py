"""Run the linters, the type checker and the import check. The JavaScript part needs Node.js."""

import shutil
import subprocess
import sys

from environment import PYTHON, ROOT, install

if __name__ == "__main__":
    install("lint,test")
    npm = shutil.which("npm") or sys.exit("Install Node.js 20.19 or later: https://nodejs.org")
    commands = [
        [str(PYTHON), "-m", "ruff", "check"],
        [str(PYTHON), "-m", "ruff", "format", "--check"],
        [str(PYTHON), "-m", "mypy"],
        [str(PYTHON.with_name("lint-imports")), "--no-cache"],
        [npm, "install", "--silent", "--no-package-lock", "--no-audit"],
        [npm, "run", "--silent", "lint"],
    ]
    failed = [command for command in commands if subprocess.call(command, cwd=ROOT)]
    sys.exit(f"Failed: {failed}" if failed else 0)
