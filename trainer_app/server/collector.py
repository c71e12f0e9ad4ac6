"""Garbage collection that suits a server which makes many small rows at once."""

import gc


def collect_less_often() -> None:
    """Call once started. By default, scanning new rows is much of a cold class page's time."""
    gc.freeze()
    gc.set_threshold(100_000)
