import pickle
import zlib
from collections import deque
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date
from enum import Enum
from hashlib import sha256
from pathlib import Path

import pytest

from exercises.randomness import Stream
from exercises.tutor.learner import Verdict
from tests.trainer_app.records.answers.inventing import START, invented
from tests.trainer_app.records.playing import Table, logged
from trainer_app.records.answers import history, progress
from trainer_app.records.answers.history import add_answers, read_answers
from trainer_app.records.answers.pickling import DamagedBlockError, packed, unpacked
from trainer_app.records.answers.progress import (
    BLOCK,
    MILESTONE,
    VERSION,
    Progress,
    first_tries,
    progress_of,
    pupils_behind,
)
from trainer_app.records.games.work import move_work
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil, store_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.opening import open_folder
from trainer_app.records.upkeep.restoring import restore_backup

DIGESTS = {
    1: "991ec0d7b17ee3fb",
    2: "b1561d2c885d244f",
    3: "58e264c6f6aaaf6b",
    4: "7a9f0d9f925d0fc7",
}
FIRST_DAY, ALL_DAYS = START.toordinal(), (1, date.max.toordinal())


@pytest.fixture
def lea(folder):
    """She has eight full blocks of answers, and seven answers more."""
    lea = add_pupil(folder, Pupil("", "Léa")).id
    add_answers(folder, lea, invented(lea, range(8 * BLOCK + 7)))
    return lea


@pytest.fixture
def read(monkeypatch, lea):
    """How many answers each derivation of progress has read."""
    sizes, select = [], progress.select_rows

    def counting(*arguments):
        sizes.append(len(rows := select(*arguments)))
        return rows

    monkeypatch.setattr(progress, "select_rows", counting)
    return sizes


def spelled(value):
    """Every field, with its type, so that one which is forgotten or changed is noticed."""
    if isinstance(value, float):
        return f"{value:.6f}"  # The last digits differ between machines.
    if value is None or isinstance(value, int | str | Enum):
        return repr(value)
    if isinstance(value, Mapping):
        parts = map(spelled, value.items())
    elif isinstance(value, set | frozenset):
        parts = sorted(map(spelled, value))
    elif isinstance(value, list | tuple | deque):
        parts = [*map(spelled, value), str(getattr(value, "maxlen", ""))]
    else:
        names = [one.name for one in fields(value)] if is_dataclass(value) else vars(value)
        parts = (f"{name}={spelled(getattr(value, name))}" for name in names)
    return f"{type(value).__name__}({' '.join(parts)})"


def is_true(folder, pupil_id, days=ALL_DAYS):
    """Whether readers get what follows from the answers alone."""
    tries = (derived := Progress()).observe(read_answers(folder, pupil_id))
    assert spelled(progress_of(folder, pupil_id)) == spelled(derived)
    return first_tries(folder, pupil_id, *days) == [
        one for one in tries if days[0] <= one[0] <= days[1]
    ]


def test_the_same_answers_give_the_same_progress_unless_the_version_is_raised():
    tries = (derived := Progress()).observe(invented("p", range(1500)))
    assert set(derived.verdicts) == set(Verdict)
    assert derived.learner.facts_at
    assert derived.learner.first_checks
    found = sha256(spelled([derived, tries]).encode()).hexdigest()[:16]
    assert found == DIGESTS.get(VERSION), (
        "The same answers now give other progress, so what folders have stored is out of date. "
        f"Raise `VERSION` in answers/progress.py, and add {found!r} to `DIGESTS` under it."
    )


@pytest.mark.parametrize("seed", range(3))
def test_stored_progress_is_always_that_which_follows_from_the_answers(folder, monkeypatch, seed):
    monkeypatch.setattr(progress, "BLOCK", 5)
    monkeypatch.setattr(progress, "MILESTONE", 3)
    stream, end = Stream(seed), 0
    pupils = [add_pupil(folder, Pupil("", name)).id for name in ("Léa", "Tom")]
    # Either program may write, while the other remembers what it has read.
    programs = [folder, Folder(folder.root)]
    for _ in range(50):
        writer, (one, other) = stream.choice(programs), stream.shuffled(pupils)
        some = {stream.between(0, end) for _ in range(stream.between(1, 4))}
        with monkeypatch.context() as crash:
            if stream.fraction() < 0.2:
                crash.setattr(history, "store_progress", lambda *_: None)
            match stream.choice(["append", "append", "append", "late", "remove", "restart"]):
                case "append":
                    start, end = end, end + 2 * stream.choice([1, 1, 4, 17])
                    add_answers(writer, one, invented(one, range(start, end, 2)))
                case "late":
                    add_answers(writer, one, invented(one, some))
                case "remove":
                    ids = [
                        row.id for row in read_answers(writer, one)[stream.between(-30, -1) :][:6]
                    ]
                    move_work(writer, one, stream.choice([None, other]), ids)
                case "restart":
                    programs[programs.index(writer)] = open_folder(folder.root)
                    assert pupils_behind(folder) == []
        first = FIRST_DAY + stream.between(0, end // 30)
        reader = stream.choice([*programs, Folder(folder.root)])
        assert is_true(reader, one, stream.choice([ALL_DAYS, (first, first + 2)]))
    for one in pupils:
        assert is_true(Folder(folder.root), one)
        assert logged(folder, one) == read_answers(folder, one)


def test_a_start_reads_only_the_rows_after_the_last_block_and_a_tap_only_its_own(folder, lea, read):
    started = open_folder(folder.root)
    progress_of(started, lea)
    assert read == [7]
    table = Table(started, get_pupil(started, lea))
    table.answer(1)
    progress_of(started, lea)
    assert read == [7, 1]
    assert is_true(started, lea)


def test_a_late_answer_goes_back_to_the_last_milestone_only(folder, lea, read):
    milestone = BLOCK * MILESTONE
    rows = invented(lea, range(milestone + 2 * BLOCK))
    late = rows.pop(milestone + 5)
    add_answers(folder, lea, rows)
    read.clear()
    add_answers(folder, lea, [late])
    assert read == [2 * BLOCK]
    assert folder.value("SELECT count(state) FROM progress") == 2
    assert is_true(Folder(folder.root), lea)


def test_progress_of_another_version_is_passed_over_and_replaced_at_the_start(folder, lea, read):
    folder.run("UPDATE progress SET version = ?, state = ?", VERSION - 1, packed(vars(Progress())))
    assert is_true(Folder(folder.root), lea)
    started = open_folder(folder.root)
    assert folder.column("SELECT version FROM progress") == [VERSION] * 8
    read.clear()
    assert (is_true(started, lea), max(read)) == (True, 7)


@pytest.mark.parametrize("column", ["state", "tries"])
@pytest.mark.parametrize("damage", [b"", packed([])[:-3], zlib.compress(b""), packed(Path())])
def test_a_damaged_block_is_passed_over(folder, lea, column, damage):
    folder.run(f"UPDATE progress SET {column} = ?", damage)
    started = open_folder(folder.root)
    assert (is_true(started, lea), find_problems(started)) == (True, [])
    add_answers(started, lea, invented(lea, range(500, 500 + BLOCK)))
    assert is_true(Folder(folder.root), lea)


@pytest.mark.parametrize("protocol", [0, 5])
def test_reading_a_block_builds_the_tutors_values_and_calls_nothing_else(tmp_path, protocol):
    class Call:
        def __init__(self, *call):
            self.call = call

        def __reduce__(self):
            return self.call

    mark = tmp_path / "mark"
    for call in (Call(open, (str(mark), "w")), Call(getattr, (Verdict, "mro")), Call(dict, ())):
        with pytest.raises(DamagedBlockError):
            unpacked(zlib.compress(pickle.dumps([call], protocol)))
    assert not mark.exists()
    assert unpacked(packed([Verdict.WRONG, deque([1], 3)])) == [Verdict.WRONG, deque([1])]


@pytest.mark.parametrize("way", ["erasure", "merge"])
def test_a_pupil_who_goes_leaves_no_block_even_if_one_was_being_stored(
    folder, lea, monkeypatch, way
):
    def blocks_then_gone(*arguments):
        monkeypatch.setattr(progress, "_blocks", blocks)
        if way == "erasure":
            erase_pupils(folder, [lea])
        else:
            merge_pupils(folder, add_pupil(folder, Pupil("", "Tom")).id, lea)
        return blocks(*arguments)

    blocks = progress._blocks
    monkeypatch.setattr(progress, "_blocks", blocks_then_gone)
    add_answers(folder, lea, invented(lea, range(500, 500 + BLOCK)))
    assert folder.rows("SELECT * FROM progress WHERE pupil = ?", lea) == []
    assert list(folder.root.rglob(f"*{lea}*")) == []


def test_a_removed_player_who_returns_has_none_of_their_former_progress(folder, lea):
    pupil = get_pupil(folder, lea)
    progress_of(folder, lea)
    erase_pupils(folder, [lea], may_return=True)
    store_pupils(folder, [pupil])
    add_answers(folder, lea, invented(lea, range(500, 503)))
    assert is_true(folder, lea)


def test_a_backup_leaves_progress_out_and_a_restore_derives_it_again(folder, lea):
    backup = read_backup(make_backup(folder), "backup.zip")
    assert backup.records.rows("SELECT * FROM progress") == []
    add_answers(folder, lea, invented(lea, range(500, 500 + BLOCK)))
    progress_of(folder, lea)
    restore_backup(folder, backup)
    assert (progress_of(folder, lea).count, pupils_behind(folder)) == (8 * BLOCK + 7, [])
    assert is_true(folder, lea)
