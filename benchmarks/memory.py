"""The peak memory of each long job, against the same job ten times smaller."""

import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import psutil
from starlette.datastructures import QueryParams

from benchmarks.large_class import fill_with_copies
from trainer_app.records.intake.hand_in_file import LARGEST_FILE, hand_in_file
from trainer_app.records.school.pupils import all_pupils, store_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.web.address import Address
from trainer_app.web.hosting import Site


def download(root: Path, file: str, pupils: int, target: Path) -> None:
    from trainer_app.teacher.routes.downloads import make_file

    folder = Folder(root)
    query = QueryParams([("pupil", pupil.id) for pupil in all_pupils(folder)[:pupils]])
    _, content = make_file(Site(folder, Address()), file, query)
    with target.open("wb") as saved:
        saved.writelines([content] if isinstance(content, bytes) else _rewound(content))


def _rewound(content: Iterable[bytes]) -> Iterable[bytes]:
    if hasattr(content, "seek"):
        content.seek(0)
    return content


def peak(*arguments: object, exit_code: int = 0) -> tuple[float, float]:
    """The megabytes of a fresh Python and its children together, and its seconds."""
    start, most = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", *map(str, arguments)], stdout=DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            most = max(most, sum(one.memory_info().rss for one in [process, *process.children()]))
        time.sleep(0.01)
    assert process.returncode == exit_code
    return most / 1e6, time.perf_counter() - start


def measure(job: str, size: int, root: Path, scratch: Path) -> tuple[float, float]:
    if job == "worksheet":
        output = scratch / "sheets.pdf"
        options = ("--pages", size, "--answers", "--data", root, "-o", output)
        return peak("trainer_app", "worksheet", *options)
    if job.startswith("merge"):
        file, empty = scratch / f"{size} {job.split()[1]}", scratch / f"{job} {size}"
        store_pupils(Folder(empty), all_pupils(Folder(root)))
        return peak("trainer_app", "merge", file, "--data", empty)
    return peak("benchmarks.memory", root, job, size, scratch / f"{size} {job}")


def compare(root: Path, scratch: Path) -> None:
    exports = ("all.xlsx", "merge all.xlsx", "answers.csv", "merge answers.csv")
    for job in ("worksheet", *exports, "report.pdf", "pack.pdf"):
        size = 40 if job == "worksheet" else 3
        (small, _), (large, seconds) = (measure(job, n, root, scratch) for n in (size, 10 * size))
        print(
            f"{job}: {small:.0f} MB for {size}, {large:.0f} MB and {seconds:.0f} s "
            f"for {10 * size}, ratio {large / small:.1f} (≤ 2)",
            flush=True,
        )


def refuse(root: Path, scratch: Path) -> None:
    """Each file is its start, then one piece repeated up to the limit."""
    whole = hand_in_file(Folder(root), all_pupils(Folder(root))[0])
    start, _, games = whole.partition(b'"games":[')
    shapes = {
        "brackets": (start + b'"games":[', b"[],"),
        "games with no end": (start + b'"games":[', games.removesuffix(b"]}\n") + b","),
        "short lines": (start[: start.index(b"\\n") + 2], b"x\\n"),
        "one long line": (start[: start.index(b"\\n") + 2], "é−".encode()),
    }
    for name, (head, piece) in shapes.items():
        file = scratch / "malformed.txt"
        file.write_bytes(head + piece * ((LARGEST_FILE - len(head)) // len(piece)))
        megabytes, seconds = peak("trainer_app", "merge", file, "--data", root, exit_code=1)
        print(f"refusing {name}: {megabytes:.0f} MB (≤ 300) and {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        download(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), Path(sys.argv[4]))
    else:
        with TemporaryDirectory() as directory:
            fill_with_copies(Folder(Path(directory, "data")), 30, 6000, histories=6)
            refuse(Path(directory, "data"), Path(directory))
            compare(Path(directory, "data"), Path(directory))
