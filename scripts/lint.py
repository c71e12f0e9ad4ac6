"""Run the linters, the type checker and the import check. The JavaScript part needs Node.js."""

import os
import shutil
import subprocess
import sys

from environment import PYTHON, ROOT, VENV, install

GITHUB = ["deploy/github-pages.yml", ".github/workflows/release.yml"]
GITLAB = "deploy/gitlab-pages.yml"


def actionlint() -> list[list[str]]:
    """The system's, or else conda-forge's. Outside CI, the schema's check is enough."""
    own = VENV / "actionlint"
    program = shutil.which("actionlint") or own / "bin" / "actionlint"
    if not shutil.which(program) and shutil.which("micromamba"):
        subprocess.call(["micromamba", "create", "-qy", "-p", own, "-c", "conda-forge", own.name])
    if shutil.which(program):
        return [[str(program), *GITHUB]]
    if os.environ.get("CI"):
        sys.exit("Install actionlint, or micromamba to fetch it.")
    print("actionlint is not installed, so the workflows are checked by their schemas only.")
    return []


if __name__ == "__main__":
    install("lint,test")
    npm = shutil.which("npm") or sys.exit("Install Node.js 20.19 or later: https://nodejs.org")
    schema = [str(PYTHON), "-m", "check_jsonschema", "--builtin-schema"]
    commands = [
        [str(PYTHON), "-m", "ruff", "check"],
        [str(PYTHON), "-m", "ruff", "format", "--check"],
        [str(PYTHON), "-m", "mypy"],
        [str(PYTHON.with_name("lint-imports")), "--no-cache"],
        [*schema, "vendor.github-workflows", *GITHUB],
        [*schema, "vendor.gitlab-ci", GITLAB],
        *actionlint(),
        [npm, "install", "--silent", "--no-package-lock", "--no-audit"],
        [npm, "run", "--silent", "lint"],
    ]
    failed = [command for command in commands if subprocess.call(command, cwd=ROOT)]
    sys.exit(f"Failed: {failed}" if failed else 0)
