"""Personal sheets with keys, against what Typst alone needs to compile the same document."""

import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typst

from benchmarks.large_class import fill_with_copies
from trainer_app.collector import collect_less_often
from trainer_app.printing.worksheets import Order, document_of, sheets_for
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage.folder import Folder


def seconds(root: Path, pupils: int, seed: int, typst_alone: bool) -> float:
    """From a store that this process has not read yet."""
    collect_less_often()  # The command and the workers do so.
    start, folder = time.perf_counter(), Folder(root)
    sheets = sheets_for(folder, all_pupils(folder)[:pupils], Order(seed, with_key=True))
    document = document_of(sheets, True, folder)
    if typst_alone:
        arguments, start = document.arguments(), time.perf_counter()
        typst.compile(**arguments)
    else:
        document.pdf()
    return time.perf_counter() - start


def typical(root: Path, pupils: int, typst_alone: bool = False) -> float:
    """Each run has a process of its own, since Typst remembers what it has laid out."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        return median(pool.submit(seconds, root, pupils, n, typst_alone).result() for n in range(7))


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        root = Path(directory)
        fill_with_copies(Folder(root), 300, 400)
        alone, thirty, many = typical(root, 30, True), typical(root, 30), typical(root, 300)
    print(f"Typst alone {alone:.2f} s; 30 sheets {thirty:.2f} s, ratio {thirty / alone:.1f} (≤ 2)")
    print(f"300 sheets {many:.2f} s, {many / thirty:.1f} times as long as 30 (≤ 12)")
