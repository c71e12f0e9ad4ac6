"""The buttons that a home screen gains, and the settings that only a teacher changes."""

from dataclasses import replace

import pytest

from exercises.messages import YamsError
from exercises.rewards.choices import Choice
from exercises.rewards.doors import ANSWERS_NEEDED, Door
from tests.trainer_app.pupil.sitting import PocketSitting, Sitting
from trainer_app.records.answers.history import add_answers
from trainer_app.records.games.choices import add_choice
from trainer_app.records.links.making import child_link
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.password import store_password
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, get_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.restoring import restore_backup
from trainer_app.records.upkeep.sittings import correct, sittings_of

ALL = [door.name.lower() for door in Door]


def at_home(folder, pupil, tmp_path):
    home = Folder(tmp_path / "home")
    open_link(home, child_link(folder, pupil, "https://example.org"))
    return PocketSitting(home, get_pupil(home, pupil.id))


def test_a_child_who_is_always_wrong_earns_every_door_and_never_loses_one(sit):
    child, seen = sit(), []
    assert child.send("home")["doors"] == []
    for _ in range(max(ANSWERS_NEEDED.values())):
        child.send("practise")
        child.move(do="answer", typed=9999, ms=3000)
        child.send("stop", game=child.view["game"])
        doors = child.send("home")["doors"]
        assert set(seen) <= set(doors)
        seen = doors
    assert (seen, {row.correct for row in child.rows}) == (ALL, {0})


def test_further_tries_at_one_question_open_no_further_door(sit):
    child = sit()
    child.send("practise")
    for _ in range(5):
        child.move(do="answer", typed=9999, ms=3000)
    assert (len(child.rows), child.send("home")["doors"]) == (5, ["practice"])


def test_a_child_with_coloured_dice_and_no_answers_keeps_the_shop(sit):
    assert sit(dice="sky").send("home")["doors"] == ["shop"]


def test_a_door_is_news_after_the_round_that_opened_it_and_not_after_the_next(sit):
    child = sit(language="en")
    child.send("practise")
    end = child.finish_game()
    assert end["newDoors"] == ["journey", "shop", "album", "progress", "practice"]
    assert end["doorNews"] == "5 surprises on your home screen!"
    assert child.send("home")["newDoors"] == end["newDoors"]
    child.send("practise")
    assert (child.finish_game()["doorNews"], child.send("home")["newDoors"]) == ("", [])
    child.send("practise")
    assert child.finish_game()["doorNews"] == "New for you: playing together!"


def test_what_a_child_has_used_stays_through_a_merge_and_goes_home_by_link(sit, folder, tmp_path):
    child = sit()
    usual = child.rules
    child.send("daily")
    child.rules = child.host.games.of(child.pupil.id)[0].setup.rules
    while not child.rows:
        child.move(**child.next_move())
    child.rules = usual
    child.send("start", guests=1)
    while len(child.rows) < 2:
        child.move(**child.next_move())
    child.send("stop", game=child.view["game"])
    assert child.view["doors"] == ["together", "daily"]
    twin = add_pupil(folder, Pupil("", "Lea"))
    merge_pupils(folder, twin.id, child.pupil.id)
    assert Sitting(folder, twin).send("home")["doors"] == ["together", "daily"]
    home = at_home(folder, get_pupil(folder, twin.id), tmp_path).send("home")
    assert (home["doors"], home["newDoors"]) == (["together", "daily"], [])


def test_a_removed_sitting_leaves_the_way_to_what_is_owned_and_a_restore_brings_the_rest(
    sit, folder
):
    child = sit()
    for _ in range(2):
        child.send("practise")
        child.finish_game()
    child.send("shop", wear="sky")
    add_choice(folder, child.pupil.id, Choice(1, stuck=("facts_1",)))
    before, backup = child.send("home"), make_backup(folder)
    correct(folder, child.pupil.id, sittings_of(folder, child.pupil.id)[0])
    home = child.send("home")
    assert (child.rows, home["diceColour"]) == ([], "sky")
    assert home["earnings"]["stickers"] == before["earnings"]["stickers"] > 0
    assert home["doors"] == ["shop", "album"]
    restore_backup(folder, read_backup(backup, "copy.zip"))
    assert Sitting(folder, child.pupil).send("home")["doors"] == before["doors"] != home["doors"]


def test_marks_on_paper_open_no_door(sit, folder):
    child, other = sit(), sit()
    other.send("practise")
    other.finish_game()
    add_answers(folder, child.pupil.id, [row._replace(mode="paper") for row in other.rows])
    assert (len(child.rows), child.send("home")["doors"]) == (10, [])


@pytest.mark.parametrize("change", [{"rules": "yam"}, {"level": "cm"}])
@pytest.mark.parametrize("tie", ["password", "class", "link"])
def test_only_a_teacher_changes_her_pupils_game_or_level(sit, folder, tmp_path, tie, change):
    child = sit(rules="yams-mini", class_name="A" * (tie == "class"))
    if tie == "password":
        store_password(folder, {"hash": "any"})
    if tie == "link":
        child = at_home(folder, child.pupil, tmp_path)
    with pytest.raises(YamsError, match="school_decides"):
        child.send("options", **change)
    assert not child.send("parents")["settings"]["choices"].keys() & change.keys()
    child.send("options", target=50)
    assert get_pupil(child.folder, child.pupil.id) == replace(child.pupil, target=50)


def test_a_new_player_chooses_no_level_where_a_password_is_set(sit, folder):
    child = sit(level="cp")
    child.send("add", name="Ana", level="cm", language="fr")
    child.cookie = Sitting(folder, add_pupil(folder, Pupil("", "Tom", level="cp"))).cookie
    store_password(folder, {"hash": "any"})
    assert child.send("who")["levels"] == []
    child.send("add", name="Zoé", level="cm", language="fr")
    assert [one.level for one in all_pupils(folder)] == ["cm", "cp", "cp", "cp"]
