import os
import zlib

import pytest
from trainer_app.records.answers.progress_cache import clear_cache, store_progress

from exercises.play.simulated import SimulatedPupil
from exercises.randomness import Stream
from tests.trainer_app.records.playing import Table
from trainer_app.demo import invent_history
from trainer_app.records.answers import answer_files, progress_cache
from trainer_app.records.answers.history import answers_path, cache_path
from trainer_app.records.answers.progress import progress_of, refresh_cache
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import Snapshot, make_backup
from trainer_app.records.upkeep.erasing import erase_pupils, merge_pupils
from trainer_app.records.upkeep.restoring import restore_backup


@pytest.fixture
def pupil(folder):
    pupil = add_pupil(folder, Pupil("", "Léa"))
    invent_history(folder, pupil, SimulatedPupil(Stream(1), habit="forgot_carry"), 400)
    progress_of(folder, pupil.id)
    assert list(refresh_cache(folder)) == [pupil.id]
    return pupil


@pytest.fixture
def parsed(monkeypatch, pupil):
    """How many lines each reading of answers was given."""
    sizes, parse = [], answer_files.parse_answers

    def counting(raw, file):
        sizes.append(raw.count(b"\n") - 1)
        return parse(raw, file)

    monkeypatch.setattr(answer_files, "parse_answers", counting)
    return sizes


def after_a_start(folder, pupil):
    """Every field, with its types, so that one which the cache forgets is noticed."""
    progress = progress_of(Folder(folder.root), pupil.id)
    learner, mastery = vars(progress.learner), progress.learner.mastery
    parts = vars(progress) | learner | vars(mastery)
    parts |= {"ever_mastered": sorted(mastery.ever_mastered)}
    rewarded = progress.learner.rewarded
    parts |= {"rewarded": (rewarded.estimates, sorted(rewarded.ever_mastered))}
    return {k: repr(v) for k, v in parts.items() if k not in ("learner", "mastery", "lineage")}


def with_no_cache(folder, pupil):
    clear_cache(folder)
    return after_a_start(folder, pupil)


def test_a_start_reads_no_row_and_knows_all_that_the_file_says(folder, pupil, parsed):
    cached = after_a_start(folder, pupil)
    assert parsed == []
    assert cached == with_no_cache(folder, pupil)


def test_a_start_reads_only_the_rows_that_came_since(folder, pupil, parsed):
    Table(folder, pupil).answer(5)
    parsed.clear()
    cached = after_a_start(folder, pupil)
    assert parsed == [5]
    assert cached == with_no_cache(folder, pupil)


def test_the_first_tap_after_a_start_reads_no_row(folder, pupil, parsed):
    started = Folder(folder.root)
    progress_of(started, pupil.id)
    Table(started, pupil).answer(1)
    assert parsed == []


@pytest.mark.parametrize(
    "edit",
    [
        lambda raw: raw.replace(b";1;1;;0;", b";1;0;;0;", 9),
        lambda raw: raw[: raw.index(b"\n", len(raw) // 2) + 1],
        lambda raw: raw.replace(b";1;1;;0;", b";x;1;;0;", 1).replace(b";", b","),
    ],
)
def test_an_edit_is_seen_even_with_the_same_date_and_is_cached_in_turn(folder, pupil, parsed, edit):
    path, before = answers_path(folder, pupil.id), after_a_start(folder, pupil)
    status = path.stat()
    path.write_bytes(edit(path.read_bytes()))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    started = Folder(folder.root)
    assert progress_of(started, pupil.id).learner.stars < int(before["stars"])
    assert list(refresh_cache(started)) == [pupil.id]
    parsed.clear()
    cached = after_a_start(folder, pupil)
    assert parsed == []
    assert cached == with_no_cache(folder, pupil)


@pytest.mark.parametrize(
    "damage",
    [
        lambda raw: b"",
        lambda raw: raw[:-9],
        lambda raw: zlib.compress(progress_cache.code_version() + b"\n[]"),
        lambda raw: zlib.compress(b"other code" + zlib.decompress(raw)),
    ],
)
def test_an_entry_that_is_damaged_or_of_other_code_is_passed_over(folder, pupil, parsed, damage):
    path, whole = cache_path(folder, pupil.id), after_a_start(folder, pupil)
    path.write_bytes(damage(path.read_bytes()))
    assert after_a_start(folder, pupil) == whole
    assert sum(parsed) >= 400


def test_an_entry_is_stored_again_once_deleted_but_not_for_a_few_rows(folder, pupil):
    Table(folder, pupil).answer(5)
    assert list(refresh_cache(folder)) == []
    cache_path(folder, pupil.id).unlink()
    list(refresh_cache(folder))
    assert cache_path(folder, pupil.id).exists()


@pytest.mark.parametrize("way", ["erasure", "merge"])
def test_a_pupil_who_goes_leaves_no_entry_even_if_one_was_being_stored(folder, pupil, way):
    progress = progress_of(folder, pupil.id)
    if way == "erasure":
        erase_pupils(folder, [pupil.id])
    else:
        merge_pupils(folder, add_pupil(folder, Pupil("", "Tom")).id, pupil.id)
    store_progress(folder, pupil.id, progress)
    assert list(folder.root.rglob(f"*{pupil.id}*")) == []


def test_a_backup_leaves_the_cache_out_and_a_restore_clears_it(folder, pupil):
    assert not any(name.startswith("cache") for name in Snapshot(folder).marks)
    restore_backup(folder, make_backup(folder), "backup.zip")
    assert not cache_path(folder, pupil.id).exists()
