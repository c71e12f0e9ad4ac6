"""Pyodide, from its makers' npm package. It is fetched once, and checked at each build."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from exercises.messages import YamsError
from trainer_app.files import write_whole

VERSION = "314.0.8"
# As `npm view pyodide@VERSION dist.integrity` gives it.
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
PATIENCE_SECONDS = 600


def pyodide_files(cache: Path) -> dict[str, bytes]:
    path = cache / f"pyodide-{VERSION}.tgz"
    package = path.read_bytes() if path.is_file() else b""
    if not _is_pinned(package):
        package = _download()
        if not _is_pinned(package):
            raise YamsError("error.pyodide_altered", version=VERSION)
        cache.mkdir(parents=True, exist_ok=True)
        write_whole(path, package)
    with tarfile.open(fileobj=BytesIO(package)) as archive:
        files = ((member.name, archive.extractfile(member)) for member in archive)
        return {name.removeprefix("package/"): file.read() for name, file in files if file}


def run_node_tool(tool: str, arguments: list[str], folder: Path, error_key: str) -> None:
    """Run `node` or `npm`. If it fails, the error quotes what it said."""
    program = shutil.which(tool)
    if program is None:
        raise YamsError("error.needs_node", tool=tool)
    try:
        subprocess.run(
            [program, *arguments],
            cwd=folder,
            capture_output=True,
            check=True,
            timeout=PATIENCE_SECONDS,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        lines = (error.stderr or b"").decode("utf-8", "replace").splitlines()
        said = [line for line in lines if "error" in line.lower() and len(line) < 300]
        raise YamsError(error_key, said=" ".join(said[:4]) or type(error).__name__) from error


def _download() -> bytes:
    with TemporaryDirectory() as scratch:
        arguments = ["pack", f"pyodide@{VERSION}", "--ignore-scripts", "--fetch-retries=0"]
        run_node_tool("npm", arguments, Path(scratch), "error.pyodide_not_fetched")
        return b"".join(path.read_bytes() for path in Path(scratch).glob("*.tgz"))


def _is_pinned(package: bytes) -> bool:
    return base64.b64encode(hashlib.sha512(package).digest()).decode() == SHA512
