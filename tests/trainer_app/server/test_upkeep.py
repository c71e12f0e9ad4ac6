import os
import time

from trainer_app.server.tidying import STALE_SECONDS, clear_leftovers


def test_only_our_own_scratch_folders_are_cleared_and_only_once_they_are_stale(tmp_path):
    stale = ["temp/yams-k2_9xw0a/tmpa1b2c3d4", "data/.k2_9xw0a.part/store"]
    others = ["temp/yams-download/Yams.exe", "temp/other-k2_9xw0a/tmpa1b2c3d4", "data/rules/store"]
    in_use = ["temp/yams-00000000/tmpa1b2c3d4", "data/.00000000.part/store"]
    long_ago = (time.time() - STALE_SECONDS - 1,) * 2
    for name in (*stale, *others, *in_use):
        (file := tmp_path / name).parent.mkdir(parents=True)
        file.touch()
        os.utime(file.parent, long_ago)
        if name not in in_use:
            os.utime(file, long_ago)
    clear_leftovers([*tmp_path.glob("temp/yams-????????"), *tmp_path.glob("data/.????????.part")])
    assert set(tmp_path.glob("*/*")) == {(tmp_path / name).parent for name in (*others, *in_use)}
