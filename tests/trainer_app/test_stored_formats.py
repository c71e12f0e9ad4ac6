"""What a release has stored opens, whole, in every later one. Never change these fixtures."""

import json
import shutil
from pathlib import Path

import pytest

from benchmarks.harness import Child, Server
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.school.access import link_of, picture_code
from trainer_app.records.school.assignments import all_assignments
from trainer_app.records.school.challenges import challenges_of
from trainer_app.records.school.password import is_password
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.records.storage.folder import FORMAT
from trainer_app.reports.replay import replay_of

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(
    params=[FIXTURES / f"format-{n}" for n in range(1, FORMAT + 1)], ids=lambda path: path.name
)
def expected(request, folder):
    shutil.copytree(request.param / "folder", folder.root)
    return json.loads((request.param / "expected.json").read_text("utf-8")) | {
        "path": request.param
    }


def test_its_records_read_the_same(expected, folder, yams):
    assert yams.json("check", "--data", folder.root) == {"problems": []}
    report = yams.json("report", "--data", folder.root)["pupils"]
    assert [
        {key: pupil[key] for key in old}
        for pupil, old in zip(report, expected["report"], strict=True)
    ] == expected["report"]
    assert is_password(folder, expected["password"])
    assert expected["house_rules"] in playable_rules(folder)
    assert (len(all_assignments(folder)), len(challenges_of(folder, set(expected["cards"])))) == (
        1,
        1,
    )
    for pupil, (link, code) in expected["cards"].items():
        assert (link_of(folder, pupil), picture_code(folder, pupil)) == (link, code)
        games = read_games(folder, pupil)
        assert [game.total for game in games] == expected["totals"][pupil]
        for replay in (replay_of(folder, pupil, game) for game in games if game.rules_id):
            assert replay.turns
            assert all(asked for _, asked in replay.turns)
    merged = yams.json("merge", expected["path"] / "hand-in.json", "--data", folder.root)
    assert (merged["added"], merged["already_there"] > 0) == (0, True)


def test_its_open_games_resume_where_they_were_and_go_on(expected, folder):
    with Server(folder.root) as server:
        for game, (pupil, move, dice, tries) in expected["open"].items():
            child = Child(server.port, expected["cards"][pupil][0])
            view = child.send("resume", game=game)
            assert (view["move"], view["dice"], view["question"]["tries"]) == (move, dice, tries)
            assert child.move(do="answer", typed=999)["move"] == move + 1
