from datetime import timedelta

import pytest

from exercises.messages import YamsError
from tests.trainer_app.pupil.sitting import PocketSitting, Sitting
from tests.trainer_app.pupil.travelling import finish, pass_stages, step
from trainer_app.content import journey, rules_name
from trainer_app.language.translation import words_in
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.journey_progress import journey_progress
from trainer_app.records.intake.hand_in import read_deliveries, take_in
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.reports.replay import replay_of

PATH = list(journey().stages)


def stops(child):
    return {one["id"]: one for land in child.send("journey")["lands"] for one in land["stages"]}


def play(child, action="stage", is_wrong=False, **fields):
    child.send(action, **fields)
    return finish(child, is_wrong)["stage"]["result"]


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(**span):
        later = times.now() + timedelta(**span)
        monkeypatch.setattr(times, "now", lambda: later)

    return move_the_clock


def test_a_stage_with_every_answer_missed_opens_the_next_and_a_replay_keeps_the_best(sit):
    child = sit()
    assert play(child, is_wrong=True)["crowns"] == 1
    assert [one["isOpen"] for one in stops(child).values()][:3] == [True, True, False]
    assert play(child, stage=PATH[0])["crowns"] == 3
    assert "3 couronnes" in play(child, is_wrong=True, stage=PATH[0])["note"]
    assert stops(child)[PATH[0]]["crowns"] == 3
    assert child.view["chosen"]["id"] == PATH[1]


@pytest.mark.parametrize("stage", [PATH[1], "nowhere", 3, None])
def test_a_stage_that_is_shut_or_unknown_is_refused(sit, stage):
    child = sit()
    for action in ("journey", "stage"):
        with pytest.raises(YamsError):
            child.send(action, stage=stage)
    assert child.send("home")["open"] == {}


def test_the_map_says_how_crowns_are_won_at_first_and_where_some_are_missing(sit):
    child = sit()
    assert "3 couronnes" in child.send("journey")["chosen"]["note"]
    pass_stages(child, PATH[:1], stars=5)
    pass_stages(child, PATH[1:2])
    notes = [child.send("journey", stage=stage)["chosen"]["note"] for stage in PATH[:3]]
    assert ["3 couronnes" in note for note in notes] == [True, False, False]


def test_a_stage_given_up_is_not_passed(sit):
    child = sit()
    child.send("stage")
    step(child)
    assert child.move(do="give_up")["next"]["name"].startswith("Étape 1")


def test_a_rival_speaks_is_named_in_the_check_and_its_slips_are_counted_truly(sit):
    child = sit(language="en")
    pass_stages(child, PATH[:2])
    assert "only roll once" in child.send("stage")["stage"]["says"]
    caught = 0
    while not child.view["end"]:
        child.restart()
        assert "robot" not in str([child.view["question"], child.view["stage"]]).replace("_", " ")
        view = step(child)
        if view["answered"] and view["answered"]["cheer"] == "caught":
            caught += 1
            assert view["end"] or "my shell" in view["stage"]["says"]
    expected = f"You put {caught} of Lento" if caught else "You checked it all"
    assert child.view["stage"]["result"]["outcome"].startswith(expected)
    assert child.view["players"][1]["picture"] == "rivals/snail"


def test_a_lands_last_stage_opens_the_next_land_and_the_last_of_all_leaves_crowns_to_win(sit):
    child = sit()
    pass_stages(child, PATH[:4], stars=0)
    assert ["pays" in play(child)["title"] for _ in range(2)] == [False, True]
    pass_stages(child, PATH[6:-1])
    assert "fini le voyage" in play(child)["title"]
    assert child.send("journey")["chosen"]["id"] == PATH[0]
    assert play(child)["title"].startswith("Étape réussie")


def test_a_game_a_stage_and_the_days_game_pause_side_by_side(sit):
    child, paused = sit(), {}
    for action in ("start", "stage", "daily"):
        child.send(action)
        paused[action] = child.move(do="roll")
    child.restart()
    for action, view in paused.items():
        again = child.send(action)
        assert (again["game"], again["dice"]) == (view["game"], view["dice"])


def test_the_map_warns_that_another_stage_ends_the_paused_one(sit):
    child = sit()
    pass_stages(child, PATH[:1])
    child.send("stage")
    assert child.send("journey")["chosen"]["isPaused"]
    assert "Les jumeaux" in child.send("journey", stage=PATH[0])["chosen"]["note"]
    assert child.send("stage", stage=PATH[0])["stage"]["name"] == "Les premiers pas"


def test_the_map_shows_a_paused_stages_own_dice_after_a_change_of_level(sit):
    child = sit(level="cp")
    faces = child.send("stage")["rules"]["faces"]
    child.send("options", level="cm")
    assert (
        child.send("journey")["chosen"]["faces"] == faces == child.send("stage")["rules"]["faces"]
    )


def test_short_games_leave_the_best_the_target_and_assigned_games_alone(sit, folder, yams):
    child = sit()
    assign(folder, [child.pupil.id], [Task(1)], times.now().date())

    def standing():
        target = child.send("parents")["settings"]["target"]
        return child.send("progress")["bests"], target, child.send("home")["work"]

    before = standing()
    play(child)
    play(child, "daily", is_wrong=True)
    assert standing() == before
    games = read_games(folder, child.pupil.id)
    replays = [replay_of(folder, child.pupil.id, game) for game in games]
    names = [words_in("en").of(rules_name(replay.rules)) for replay in replays]
    assert names == ["The journey", "Today’s game"]
    assert all(asked for replay in replays for _, asked in replay.turns)
    assert find_problems(folder) == []
    [report] = yams.json("report", "--data", folder.root)["pupils"]
    assert report["unaided"] == games[0].stars


def test_the_journey_comes_to_school_in_a_hand_in_file_and_follows_a_merge(sit, folder, tmp_path):
    home = Folder(tmp_path / "home", is_shared=False)
    child = PocketSitting(home, add_pupil(home, Pupil("", "Léa")))
    play(child)
    file, twin, kept = child.send("hand-in"), sit(), add_pupil(folder, Pupil("", "Léa M."))
    take_in(folder, *read_deliveries(file["text"].encode(), file["name"]), twin.pupil.id)
    merge_pupils(folder, kept.id, twin.pupil.id)
    assert journey_progress(folder, kept.id).best == {PATH[0]: 3}


def test_the_days_dice_are_the_same_in_any_folder_and_level_and_change_overnight(tmp_path, wait):
    def first_rolls(name, level):
        folder = Folder(tmp_path / name)
        child = Sitting(folder, add_pupil(folder, Pupil("", name, level=level)))
        child.send("daily")
        return [child.move(do="roll")["dice"] for _ in range(3)]

    today = first_rolls("school", "cp")
    assert first_rolls("home", "cm") == today
    wait(days=1)
    assert first_rolls("later", "cp") != today


def test_a_second_go_at_the_days_game_recalls_the_first(sit, wait):
    child = sit()
    assert play(child, "daily")["note"] is None
    total = child.view["end"]["total"]
    assert str(total) in play(child, "daily")["note"]
    assert child.send("home")["daily"]["isDone"]
    wait(days=1)
    assert not child.send("home")["daily"]["isDone"]


def test_yesterdays_game_goes_on_where_it_is_on_screen_and_else_gives_way_to_todays(sit, wait):
    child = sit()
    old = child.send("daily")["game"]
    while not child.rows:
        step(child)
    wait(days=1)
    assert child.send("resume", game=old)["game"] == step(child)["game"] == old
    assert child.send("resume")["screen"] == "home"
    assert child.send("daily")["game"] != old
    assert child.view["move"] == 0
    assert {row.game for row in child.rows} == {old}


def test_an_ending_suggests_a_break_after_ten_minutes_but_not_after_a_long_pause(sit, wait):
    child = sit()
    play(child, "daily")
    assert "rest" not in child.view
    child.send("stage")
    wait(hours=2)
    assert "rest" not in finish(child)
    child.send("stage")
    for _ in range(14):
        wait(minutes=1)
        step(child)
    assert "pause" in finish(child)["rest"]
