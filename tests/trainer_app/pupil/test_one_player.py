"""One child is one player on a family's device, and a shared device asks who plays."""

from dataclasses import replace

import pytest

from tests.trainer_app.records.links.test_links import SITE, hand_in
from tests.trainer_app.records.playing import Table
from tests.trainer_app.records.sync.conftest import world  # noqa: F401
from tests.trainer_app.records.sync.world import record
from trainer_app.records.answers.history import read_answers
from trainer_app.records.links.making import child_link, homework_link
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.comfort import Comfort
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, get_pupil, save_pupil
from trainer_app.records.storage import times
from trainer_app.records.upkeep.merging import merge_pupils


@pytest.fixture
def new_phone(world):  # noqa: F811
    return world.new_device


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def lea(folder):
    return add_pupil(folder, Pupil("", "Léa", level="cp"))


def page(school, pupil):
    return child_link(school, get_pupil(school, pupil.id), SITE)


def scan(phone, link):
    return phone.child.send("link", text=link)


def level_of(phone):
    [player] = all_pupils(phone.folder)
    return player.level


def by_hand(phone, name):
    return phone.child.send("add", name=name, level="ce2", language="fr")["pupil"]["id"]


def play(phone, pupil_id, answers):
    table = Table(phone.folder, get_pupil(phone.folder, pupil_id))
    table.answer(answers)


def say(phone, view, is_same):
    players = [player["id"] for player in view["sameChild"]["players"]]
    return phone.child.send("same-child", players=players, isSame=is_same)


def load(phone, source):
    return phone.child.send("load-copy", **source.child.send("save-copy"))


def players(phone):
    folder = phone.folder
    return [(one.name, len(read_answers(folder, one.id))) for one in all_pupils(folder)]


def test_a_player_added_by_hand_is_joined_and_their_work_reaches_the_pupil(folder, phone, lea):
    play(phone, own := by_hand(phone, "lea"), 3)
    save_pupil(phone.folder, replace(get_pupil(phone.folder, own), dice="red"))
    assign(folder, [lea.id], [Task(2)], times.now().date())
    scan(phone, homework_link(folder, "", SITE))
    asked = scan(phone, page(folder, lea))
    phone.reload()
    assert phone.child.send("resume")["sameChild"]["question"] == "Is this the same child?"
    for _ in range(2):
        home = say(phone, asked, True)
        assert (home["pupil"]["id"], level_of(phone), len(home["work"])) == (lea.id, "cp", 1)
    assert (players(phone), home["diceColour"]) == ([("Léa", 3)], "red")
    assert phone.child.send("resume")["screen"] == "game"
    assert hand_in(phone.folder, get_pupil(phone.folder, lea.id), folder) == (3, 0)


def test_two_children_of_one_name_are_asked_about_once(folder, phone, new_phone, lea):
    by_hand(phone, "Léa")
    by_hand(phone, "Léane")
    view = say(phone, scan(phone, link := page(folder, lea)), False)
    assert (view["sameChild"], len(view["pupils"])) == (None, 3)
    assert scan(phone, link)["pupil"]["name"] == "Léa 2"
    assert load(new_phone(), phone)["sameChild"] is None


@pytest.mark.parametrize("keeps_first", [True, False])
def test_the_page_after_a_merge_joins_two_players_unasked(folder, phone, lea, keeps_first):
    twin = add_pupil(folder, Pupil("", "Lili"))
    old = [page(folder, one) for one in (lea, twin)]
    for link in old:
        play(phone, scan(phone, link)["pupil"]["id"], 2)
    kept, other = (lea, twin) if keeps_first else (twin, lea)
    merge_pupils(folder, kept.id, other.id)
    for link in (page(folder, kept), *old):
        assert scan(phone, link)["screen"] == "home"
        assert level_of(phone) == kept.level
        assert players(phone) == [(kept.name, 4)]
    assert hand_in(phone.folder, all_pupils(phone.folder)[0], folder) == (4, 0)


def test_an_old_page_or_copy_of_a_merged_pupil_adds_no_player(folder, new_phone, lea):
    twin, old_phone = add_pupil(folder, Pupil("", "Lili")), new_phone()
    play(old_phone, scan(old_phone, old := page(folder, twin))["pupil"]["id"], 2)
    merge_pupils(folder, lea.id, twin.id)
    first, second, third = new_phone(), new_phone(), new_phone()
    for phone in (first, second, third):
        scan(phone, page(folder, lea))
    scan(first, old)
    load(second, old_phone)
    load(old_phone, third)
    assert players(first) == [("Léa", 0)]
    assert players(second) == players(old_phone) == [("Léa", 2)]


def test_a_copy_asks_about_a_name_and_brings_a_join_made_elsewhere(folder, phone, new_phone, lea):
    play(phone, by_hand(phone, "Léa"), 2)
    scan(other := new_phone(), page(folder, lea))
    say(other, load(other, phone), True)
    assert load(phone, other)["screen"] == "home"
    assert players(phone) == players(other) == [("Léa", 2)]
    assert hand_in(phone.folder, all_pupils(phone.folder)[0], folder) == (2, 0)


def test_a_card_asks_too_and_the_joined_work_syncs(world, phone):  # noqa: F811
    school = world.new_school()
    by_hand(phone, "Léa")
    phone.child.send("options", rules="yams-mini")
    phone.child.play()
    [(_, answers)] = players(phone)
    assert say(phone, phone.scan(school, lea := school.enrol("Léa")), True)["sync"]["waiting"]
    phone.sync()
    assert (players(phone), phone.waiting) == ([("Léa", answers)], 0)
    assert record(phone.folder, lea) == record(school.folder, lea)
    assert phone.scan(school, school.enrol("Léa"))["screen"] == "home"


def test_on_a_shared_phone_the_class_link_asks_who_plays_and_marks_work(folder, phone, lea):
    assign(folder, [lea.id], [Task(1)], times.now().date())
    scan(phone, page(folder, lea))
    link = homework_link(folder, "", SITE)
    assert scan(phone, link)["screen"] == "home"
    by_hand(phone, "Tom")
    view = scan(phone, link)
    assert (view["screen"], view["withWork"]) == ("who", [lea.id])
    Table(phone.folder, lea).finish()
    assert phone.child.send("resume")["withWork"] == []


def test_a_new_page_wins_over_a_level_that_an_older_release_let_the_family_change(
    folder, phone, lea
):
    scan(phone, old := page(folder, lea))
    save_pupil(phone.folder, replace(lea, level="cm", language="de"))
    scan(phone, old)
    assert level_of(phone) == "cm"
    save_pupil(folder, replace(lea, name="Léa M."))
    home = scan(phone, page(folder, lea))
    assert (home["pupil"]["name"], level_of(phone), home["language"]) == ("Léa M.", "cp", "de")


@pytest.mark.parametrize(("at_school", "level"), [("cp", "cm"), ("ce1", "ce1")])
def test_a_copy_loaded_after_the_page_keeps_the_childs_settings(
    folder, phone, new_phone, lea, at_school, level
):
    scan(phone, page(folder, lea))
    chosen = {"language": "de", "dice": "red", "comfort": frozenset(list(Comfort)[:1])}
    save_pupil(phone.folder, replace(lea, level="cm", read_aloud=True, **chosen))
    play(phone, lea.id, 2)
    scan(new := new_phone(), page(folder, save_pupil(folder, replace(lea, level=at_school))))
    new.child.send("options", readAloud=False)
    load(new, phone)
    assert all_pupils(new.folder) == [replace(lea, level=level, read_aloud=False, **chosen)]
    new.child.send("options", language="fr")
    assert load(new, phone)["language"] == "fr"
