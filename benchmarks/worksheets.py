"""Personal sheets with keys, against what Typst alone needs to compile the same document."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typst

from trainer_app.printing.worksheets import Order, document_of, sheets_for
from trainer_app.records.demo import fill_with_demo
from trainer_app.records.folder import Folder
from trainer_app.records.pupils import all_pupils
from trainer_app.translation import words_in


def seconds(root: Path, pupils: int, seed: int, typst_alone: bool) -> float:
    """From unread answers files. Each run has its own seed, as Typst remembers what it laid out."""
    start, folder = time.perf_counter(), Folder(root)
    sheets = sheets_for(folder, all_pupils(folder)[:pupils], Order(seed, with_key=True))
    arguments = document_of(sheets, True, folder).arguments()
    start = time.perf_counter() if typst_alone else start
    typst.compile(**arguments)
    return time.perf_counter() - start


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        root = Path(directory)
        fill_with_demo(Folder(root), words_in("fr"), 300, 400)
        alone = median(seconds(root, 30, seed, True) for seed in range(5))
        thirty = median(seconds(root, 30, seed, False) for seed in range(5, 10))
        many = median(seconds(root, 300, seed, False) for seed in range(10, 13))
    print(f"Typst alone {alone:.2f} s; 30 sheets {thirty:.2f} s, ratio {thirty / alone:.1f} (≤ 3)")
    print(f"300 sheets {many:.2f} s, {many / thirty:.1f} times as long as 30 (≤ 12)")
