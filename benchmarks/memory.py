"""The peak memory of each long job, against the same job ten times smaller."""

import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from starlette.datastructures import QueryParams

from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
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


def peak(*arguments: object) -> tuple[float, float]:
    """The megabytes of a fresh Python and its children together, and its seconds."""
    start, most = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", *map(str, arguments)], stdout=sys.stderr)
    while process.poll() is None:
        with suppress(psutil.Error):
            most = max(most, sum(one.memory_info().rss for one in [process, *process.children()]))
        time.sleep(0.1)
    assert process.returncode == 0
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


if __name__ == "__main__":
    if sys.argv[1:]:
        download(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), Path(sys.argv[4]))
    else:
        with TemporaryDirectory() as directory:
            fill_with_demo(Folder(Path(directory, "data")), words_in("fr"), 30, 6000)
            compare(Path(directory, "data"), Path(directory))
