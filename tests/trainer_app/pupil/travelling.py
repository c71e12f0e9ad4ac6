"""Playing stages with no server, by what the views show."""

from benchmarks.harness import right_answer
from trainer_app.records.games.finished_games import add_records
from trainer_app.records.storage.ids import timed_id


def step(child, is_wrong=False):
    """One move of a stage or of the day's game. A wrong answer is only ever a first try."""
    view = child.view
    child.rules = child.host.games.find(child.pupil.id, view["game"]).setup.rules
    if view["robotPlays"]:
        return child.move(do="robot")
    if view["question"] and is_wrong and not view["question"]["tries"]:
        right = right_answer(
            view["question"], view["dice"], view["sheets"][view["active"]]["written"], child.rules
        )
        return child.move(do="answer", typed=right + 1, ms=3000)
    return child.move(**child.next_move())


def finish(child, is_wrong=False):
    while not child.view["end"]:
        step(child, is_wrong)
    return child.view


def pass_stages(child, stage_ids, stars=9):
    """Records of stages finished long ago, each with ten questions."""
    ended = {"time": "2025-03-01T10:00:00+00:00", "mode": "journey", "complete": True, "total": 50}
    records = [
        {**ended, "id": timed_id("g"), "stage": stage, "stars": stars, "solved": 10}
        for stage in stage_ids
    ]
    add_records(child.folder, child.pupil.id, records)
