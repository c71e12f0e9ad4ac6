"""The records' life in each download: an upgrade, a held log, a backup, a restore, an erasure."""

import csv
import json
import shutil

from environment import ROOT

from benchmarks.harness import Child

FIXTURE = ROOT / "tests/fixtures/format-1-whole"
# SQLite opens the store by a URI, in which `#` and `%` have a meaning.
AWKWARD_NAME = "Données de Łucja #1 à 100% %41"


def older_folder(scratch):
    return shutil.copytree(FIXTURE / "school", scratch / AWKWARD_NAME)


def logged(data, pupil_id):
    """Only the download opens the store, as Wine's locks and this system's do not meet."""
    lines = (data / f"answers/{pupil_id}.csv").read_text("utf-8-sig").splitlines()
    return [row["id"] for row in csv.DictReader(lines, delimiter=lines[0][2])]


def play(child):
    child.send("start")
    assert child.finish_game()["end"]["total"] > 0


def keep_the_records(yams, port, data, in_a_spreadsheet):
    """The server has just started on `older_folder`. `yams` runs a command on that folder."""
    expected = json.loads((FIXTURE / "expected.json").read_bytes())["school"]["pupils"]
    assert json.loads((data / "format.json").read_bytes()) == {"format": 2}
    assert len(list(data.glob("backups/before-upgrade-*.zip"))) == 1
    for pupil_id, pupil in expected.items():
        assert logged(data, pupil_id) == pupil["answer_ids"]

    added = yams("pupil", "add", "Simulated")
    child = Child(port, added["link"])
    play(child)
    assert (data / "yams.sqlite3-wal").stat().st_size
    first_game = logged(data, added["id"])
    with in_a_spreadsheet(data / f"answers/{added['id']}.csv"):
        play(child)
    yams("backup", "-o", "backup.zip")
    two_games = logged(data, added["id"])
    assert two_games[: len(first_game)] == first_game
    assert len(set(two_games)) == len(two_games) > len(first_game) + 13

    play(child)
    erased, *others = expected
    yams("pupil", "erase", erased, "--yes")
    files = [path for path in data.rglob("*") if path.is_file()]
    assert [path.name for path in files if erased.encode() in path.read_bytes()] == []

    yams("restore", "backup.zip", "--yes")
    assert logged(data, added["id"]) == two_games
    assert {path.stem for path in data.glob("answers/*")} == {added["id"], *others}
    play(Child(port, added["link"]))
    assert len(logged(data, added["id"])) > len(two_games)
