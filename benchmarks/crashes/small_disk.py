"""A small file system that only one process and its children see. This needs Linux."""

import ctypes
import multiprocessing
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
PROCESSES: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_NEW_USERS_AND_MOUNTS = 0x10000000 | 0x20000
_REMOUNT_READ_ONLY = 0x20 | 0x1000 | 0x1


def on_small_disk(job: Callable[..., T], place: Path, *arguments: object) -> T:
    """Run `job(disk, *arguments)` in a process for which `disk`, inside `place`, holds 32 MB."""
    (disk := place / "disk").mkdir(exist_ok=True)
    with ProcessPoolExecutor(1, PROCESSES) as process:
        process.submit(_mount, disk).result()
        return process.submit(job, disk, *arguments).result()


@contextmanager
def filled(disk: Path, room: int) -> Iterator[None]:
    """In the block, the disk has `room` bytes left."""
    assert disk.is_mount(), "Only a small disk of our own may be filled."
    filler = disk / "filler"
    filler.write_bytes(bytes(max(shutil.disk_usage(disk).free - room, 0)))
    try:
        yield
    finally:
        filler.unlink()


def make_read_only(disk: Path) -> None:
    _call("mount", None, bytes(disk), None, _REMOUNT_READ_ONLY, None)


def _mount(disk: Path) -> None:
    user, group = os.getuid(), os.getgid()
    _call("unshare", _NEW_USERS_AND_MOUNTS)
    Path("/proc/self/setgroups").write_text("deny")
    Path("/proc/self/uid_map").write_text(f"0 {user} 1")
    Path("/proc/self/gid_map").write_text(f"0 {group} 1")
    _call("mount", b"tmpfs", bytes(disk), b"tmpfs", 0, b"size=32m")


def _call(name: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments):
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
