import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from trainer_app.records.storage.folder import Folder, Scratch
from trainer_app.records.storage.side_files import stage_file
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.opening import open_folder


def flags(folder):
    return folder.column("SELECT name FROM flags")


def test_reading_a_new_folder_creates_nothing(folder):
    assert flags(open_folder(folder.root)) == []
    assert not folder.root.exists()


def test_a_job_that_fails_leaves_no_row_and_no_file(folder):
    def job():
        with folder.writing():
            folder.add("flags", [("first",)])
            stage_file(folder, "rules/own.toml", b"")
            raise KeyError

    with pytest.raises(KeyError):
        job()
    assert (flags(folder), list(open_folder(folder.root).root.glob("rules/*"))) == ([], [])


def test_a_staged_file_that_cannot_be_written_comes_at_the_next_opening(folder):
    folder.add("flags", [("first",)])
    (folder.root / "rules").touch()
    stage_file(folder, "rules/own.toml", b"kept")
    (folder.root / "rules").unlink()
    assert (open_folder(folder.root).root / "rules/own.toml").read_bytes() == b"kept"


@pytest.mark.parametrize("is_in_memory", [False, True])
def test_threads_that_read_and_then_write_lose_no_change(folder, is_in_memory):
    store = Scratch() if is_in_memory else folder

    def add_one(_):
        with store.reading():
            assert flags(store) == flags(store)
        with store.writing(is_flushed=False):
            store.add("flags", [(str(len(flags(store))),)])

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add_one, range(60)))
    assert len(flags(store)) == 60


def test_the_last_program_to_leave_makes_the_store_one_plain_file(folder):
    folder.add("flags", [("first",)])
    folder.serve_many()
    with closing(Folder(folder.root)) as command:
        command.add("flags", [("second",)])
    assert folder.value("PRAGMA journal_mode") == "wal"
    folder.close()
    assert list(folder.root.glob("yams*")) == [folder.path]
    assert (folder.value("PRAGMA journal_mode"), len(flags(folder))) == ("delete", 2)


@pytest.mark.parametrize("said_by", ["format.json", "the store"])
def test_a_newer_format_is_refused_untouched(folder, said_by):
    folder.add("flags", [("first",)])
    folder.close()
    if said_by == "format.json":
        (folder.root / said_by).write_text('{"format": 3}')
    else:
        with closing(sqlite3.connect(folder.path)) as db:
            db.execute("PRAGMA user_version = 3")
    before = folder.path.read_bytes()
    with pytest.raises(StorageError, match="newer_format"):
        open_folder(folder.root).add("flags", [("second",)])
    assert folder.path.read_bytes() == before
