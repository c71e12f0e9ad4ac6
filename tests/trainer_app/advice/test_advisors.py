import os
from dataclasses import replace

from trainer_app.advice import advisors, solving
from trainer_app.advice.advisors import MOST_PREPARING, Advisors
from trainer_app.content import shipped_rules

MINI = min(shipped_rules().values(), key=lambda rules: len(rules.boxes))


def test_each_space_has_one_table_made_at_a_time_and_so_many_spaces_at_once(tmp_path, monkeypatch):
    owners = []
    monkeypatch.setattr(advisors.POOL, "start", lambda owner, job: owners.append(owner) or job)
    made = Advisors(tmp_path)
    for number in range(60):
        assert made.ready(replace(MINI, id=f"house-{number}"), f"s{number // 3}") is None
    assert owners == [f"s{number}" for number in range(MOST_PREPARING)]


def test_the_cache_drops_the_table_that_was_used_least_lately(tmp_path, monkeypatch):
    monkeypatch.setattr(solving, "CACHE_BYTES", 2500)
    used, unused, new = (replace(MINI, boxes=MINI.boxes[:count]) for count in (1, 2, 3))
    for rules in (used, unused):
        solving.store_table(rules, tmp_path, bytes(1000))
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    assert solving.cached_table(used, tmp_path)
    solving.store_table(new, tmp_path, bytes(1000))
    kept = [bool(solving.cached_table(rules, tmp_path)) for rules in (used, unused, new)]
    assert kept == [True, False, True]
