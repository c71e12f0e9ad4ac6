"""Garbage collection that suits a program which makes many small rows at once."""

import gc


def collect_less_often() -> None:
    """Call once started. By default, scanning new rows takes a tenth of a job's time."""
    gc.freeze()
    gc.set_threshold(100_000)
