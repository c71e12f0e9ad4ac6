"""One line that says how far a long command is, and is wiped when it ends."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from trainer_app.language.translation import Words
from trainer_app.long_jobs import Step, watching


@contextmanager
def showing_progress(words: Words) -> Iterator[None]:
    """Only on a terminal: a script reads errors there."""
    shown = ""

    def write(line: str) -> None:
        nonlocal shown
        if line != shown and sys.stderr.isatty():
            print(f"\r{' ' * len(shown)}\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    def show(step: Step) -> None:
        write(words(step.doing, percent=step.percent))

    try:
        with watching(show):
            yield
    finally:
        write("")
