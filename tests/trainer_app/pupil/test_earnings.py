import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from itertools import count

import pytest

from benchmarks.harness import right_answer
from exercises.messages import YamsError
from exercises.rewards.standing import STARS_FOR_A_DAY
from tests.trainer_app.pupil.sitting import PocketSitting, Sitting, traces
from trainer_app.records.games.finished_games import DAMAGE, read_games
from trainer_app.records.games.work import add_entries, entries_of, held_ids, move_work, read_entry
from trainer_app.records.intake.hand_in import read_deliveries, take_in, to_move
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.intake.sent import stamp_of
from trainer_app.records.school.comfort import Comfort
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil, save_pupil
from trainer_app.records.storage import ids, times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.joining import load_copy
from trainer_app.records.upkeep.losses import moving
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year

HAT, DICE, FRIEND = "pirate_hat", "rainbow_dice", "baby_dragon"
HAT_PRICE, DICE_PRICE = 30, 35


@pytest.fixture(autouse=True)
def days(monkeypatch):
    """Each look at the clock is a second later. Adding to the list passes a day."""
    start, seconds, passed = times.now().replace(hour=8) - timedelta(30), count(), []
    monkeypatch.setattr(times, "now", lambda: start + timedelta(len(passed), next(seconds)))
    return passed


def practise(child, topic="table_2", misses=0):
    child.send("practise", topic=topic)
    while question := child.view["question"]:
        right = right_answer(question, child.view["dice"], {}, child.rules)
        child.move(do="answer", typed=right + (misses > 0 and not question["tries"]), ms=3000)
        misses -= not question["tries"]
    return child.view


def purse(child):
    return child.send("shop")["purse"]["stars"]


def owned(child):
    return {thing["id"]: thing["isWorn"] for thing in child.send("shop")["owned"]}


def gains(view):
    return {gain["gain"]: gain["id"] for gain in view["gains"]}


@pytest.fixture
def child(sit):
    """With 40 stars."""
    practise(child := sit(picture="fox"))
    return child


def test_the_end_card_tells_each_gain_once_with_the_next_in_sight(sit):
    child = sit(language="en")
    first = practise(child, misses=1)
    assert first["earnings"]["extras"] == "1 extra star for keeping at it. Today’s gift: 30 stars!"
    assert first["earnings"]["purse"]["stars"] == first["stars"] + 1 + STARS_FOR_A_DAY
    assert gains(first) == {"thing": FRIEND, "colour": "sky"}
    assert first["earnings"]["thing"]["price"] > first["earnings"]["purse"]["stars"]
    assert child.send("resume", game=first["game"])["gains"] == first["gains"]
    second = practise(child)
    assert second["earnings"]["extras"] == ""
    assert not set(gains(second).values()) & set(gains(first).values())


def test_a_sticker_is_told_when_it_comes_and_stays_once_seen(child, days, folder):
    practise(child)
    assert not any(one["isEarned"] for one in child.send("album")["stickers"])
    days.append(1)
    assert "sticker" in gains(practise(child))
    new = {one["id"] for one in child.send("album")["stickers"] if one["isNew"]}
    assert "table_2" in new
    assert gains(practise(child)).get("sticker") not in new
    move_work(folder, child.pupil.id, None, held_ids(folder, child.pupil.id, "answers"))
    save_pupil(folder, replace(child.pupil, level="cp"))
    album = child.send("album")["stickers"]
    assert {one["id"] for one in album if one["isEarned"] and not one["isNew"]} == new


def test_a_thing_is_paid_once_and_worn_on_every_screen(child):
    for _ in range(2):
        assert child.send("shop", buy=HAT)["purse"]["stars"] == 40 - HAT_PRICE
    child.restart()
    pictures = [
        child.send("home")["pupil"]["picture"],
        child.send("start", guests=1)["players"][0]["picture"],
        child.send("leave")["pupils"][0]["picture"],
    ]
    assert all(picture.startswith(f"fox things/{HAT}") for picture in pictures)


def test_a_thing_taken_off_is_still_owned_also_after_the_clock_went_back(child, monkeypatch):
    child.send("shop", buy=HAT)
    monkeypatch.setattr(ids, "_last_ms", 0)
    monkeypatch.setattr(ids.time, "time_ns", lambda: 10**15)
    assert child.send("shop", takeOff=HAT)["pupil"]["picture"] == "fox"
    assert owned(child) == {HAT: False}
    child.send("shop", wear=HAT)
    assert owned(child) == {HAT: True}


def test_two_tabs_cannot_spend_the_same_stars(child, folder):
    def buy(thing):
        tab = Sitting(Folder(folder.root), child.pupil)
        try:
            return bool(tab.send("shop", buy=thing))
        except YamsError:
            return False

    with ThreadPoolExecutor() as tabs:
        assert sorted(tabs.map(buy, [HAT, DICE])) == [False, True]
    assert len(owned(child)) == 1


@pytest.mark.parametrize(
    "request_",
    [
        {"buy": "crown"},
        {"buy": "bow_tie"},
        {"buy": 3},
        {"wear": HAT},
        {"wear": "gold"},
        {"wish": "?"},
    ],
)
def test_what_is_too_dear_unearned_or_unknown_is_refused(sit, request_):
    child = sit()
    with pytest.raises(YamsError):
        child.send("shop", **request_)
    assert entries_of(child.folder, child.pupil.id) == {}


def test_the_thing_that_a_child_saves_for_is_the_one_in_sight(child):
    child.send("shop", wish="bow_tie")
    assert child.send("home")["earnings"]["thing"]["id"] == "bow_tie"
    child.send("shop", wish="")
    assert child.send("home")["earnings"]["thing"]["id"] != "bow_tie"


def test_a_dice_colour_of_the_list_is_kept_until_other_dice_are_chosen(sit, folder):
    child = sit(dice="gold")
    assert (practise(child)["diceColour"], child.view["look"]) == ("gold", {})
    assert child.send("shop", buy=DICE)["look"]["dice"]["picture"] == f"things/{DICE}"
    assert (child.send("shop", wear="sky")["diceColour"], child.view["look"]) == ("sky", {})
    assert get_pupil(folder, child.pupil.id).dice == "sky"


def test_a_child_with_a_plain_background_is_sold_no_table(sit):
    plain, other = sit(comfort=frozenset({Comfort.PLAIN_BACKGROUND})), sit()
    offers = [child.send("shop")["offer"] for child in (plain, other)]
    assert [any("table" in thing for thing in offer) for offer in offers] == [False, True]


def test_each_child_of_a_shared_game_plays_with_their_own_dice(child, folder):
    child.send("shop", buy=DICE)
    friend = add_pupil(folder, Pupil("", "Tom"))
    assert "dice" in child.send("start", friends=[friend.id])["look"]
    while child.view["answerer"] == 0:
        child.move(**child.next_move())
    assert child.view["look"] == {}


def test_a_shared_games_end_tells_a_friends_gain_at_their_seat(sit, folder):
    child, friend = sit(level="cp", language="en"), add_pupil(folder, Pupil("", "Tom", level="cp"))
    child.send("start", friends=[friend.id], guests=1)
    ((seat, told),) = child.finish_game()["earnings"]["friends"].items()
    assert (seat, told["text"], told["colour"]) == ("1", "New dice!", "sky")
    assert Sitting(folder, friend).send("shop", wear="sky")["diceColour"] == "sky"


def test_a_game_resumed_on_a_later_day_says_that_the_thing_saved_for_can_be_bought(child, days):
    game = child.send("start")["game"]
    days.append(1)
    assert "notice" not in child.send("resume")
    child.send("shop", wish=child.send("shop")["offer"][-1]["id"])
    assert "notice" not in child.send("resume")
    hat = child.send("shop", wish=HAT)["offer"][0]["name"]
    assert child.send("resume")["notice"].startswith(hat)
    assert child.view["game"] == game
    assert "notice" not in child.move(do="roll")
    assert "notice" not in child.send("resume")


def test_the_answer_that_pays_for_the_thing_saved_for_says_so_once(child):
    missing = (offer := child.send("shop")["offer"][-1])["price"] - purse(child)
    child.send("shop", wish=offer["id"])
    told = []
    for number in range(1, missing + 6):
        if not child.send("practise", topic="table_2")["question"]:
            child.send("practise", topic="table_2")
        right = right_answer(child.view["question"], child.view["dice"], {}, child.rules)
        view = child.move(do="answer", typed=right, ms=3000)
        if (
            offer["name"] in view.get("notice", "")
            or offer["id"] in gains({"gains": [], **view}).values()
        ):
            told.append(number)
        if told == [number]:
            assert 0 <= purse(child) - offer["price"] <= STARS_FOR_A_DAY
    assert len(told) == 1


def test_a_guess_that_earns_no_star_does_not_say_again_that_the_thing_can_be_bought(child):
    def answer(error, ms):
        right = right_answer(child.view["question"], child.view["dice"], {}, child.rules)
        return child.move(do="answer", typed=right + error, ms=ms)

    stars = purse(child)
    # It is reached in the middle of a round, which has ten questions.
    offer = next(one for one in child.view["offer"][::-1] if 0 < (one["price"] - stars) % 10 < 9)
    missing = offer["price"] - stars
    child.send("shop", wish=offer["id"])
    child.send("practise", topic="table_2")
    for _ in range(missing):
        if not child.view["question"]:
            child.send("practise", topic="table_2")
        answer(0, 3000)
    assert offer["name"] in child.view["notice"]
    answer(1, 300)
    assert "notice" not in answer(0, 3000)
    assert purse(child) == offer["price"]


def test_a_choice_is_no_game_no_work_to_send_and_no_problem(child, folder):
    stamp = stamp_of(folder, child.pupil.id)
    child.send("shop", buy=HAT)
    for reader in (folder, Folder(folder.root)):
        assert len(read_games(reader, child.pupil.id)) == 1
        assert (stamp_of(reader, child.pupil.id), find_problems(reader)) == (stamp, [])


def test_a_damaged_choice_is_refused_and_a_thing_worn_in_the_wrong_place_is_passed_over(
    child, folder
):
    child.send("shop", buy=HAT)
    line = json.loads(list(entries_of(folder, child.pupil.id).values())[-1])
    damaged = [json.dumps(line | one) for one in ({"worn": 3}, {"price": "x"}, {"stuck": 1})]
    for text in (*damaged, '["choice"]', '{"mode":"choice"'):
        with pytest.raises(DAMAGE):
            read_entry(text)
    add_entries(folder, child.pupil.id, [json.dumps(line | {"worn": {"hat": DICE}, "id": "c0"})])
    assert (owned(child), purse(child)) == ({HAT: True}, 40 - HAT_PRICE)


def test_choices_go_to_school_with_a_hand_in_file_and_move_with_its_match(child, tmp_path):
    child.send("shop", buy=HAT)
    school = Folder(tmp_path / "school")
    wrong, right = (Sitting(school, add_pupil(school, Pupil("", name))) for name in ("Tom", "Léa"))
    (delivery,) = read_deliveries(hand_in_file(child.folder, child.pupil), "lea.json")
    for _ in range(2):
        take_in(school, delivery, wrong.pupil.id)
    assert (owned(wrong), purse(wrong)) == ({HAT: True}, 40 - HAT_PRICE)
    (match,) = to_move(school, delivery, right.pupil.id)
    assert moving(school, match, right.pupil.id).values["games"].values == {"count": 1}
    take_in(school, delivery, right.pupil.id, is_chosen=True)
    assert (owned(wrong), purse(wrong), owned(right)) == ({}, 0, {HAT: True})


def test_a_familys_two_devices_unite_their_things(child, folder, tmp_path):
    other = Folder(tmp_path / "phone")
    load_copy(other, make_backup(folder), "copy.zip")
    phone = PocketSitting(other, child.pupil)
    child.send("shop", buy=HAT)
    phone.send("shop", buy=DICE)
    load_copy(other, make_backup(folder), "copy.zip")
    assert (owned(phone), purse(phone)) == ({HAT: True, DICE: True}, 0)


def test_things_outlive_a_merge_and_a_new_year_and_go_with_an_erasure(child, sit, folder, days):
    child.send("shop", buy=HAT)
    days.append(1)
    practise(twin := sit())
    twin.send("shop", buy=DICE)
    merge_pupils(folder, twin.pupil.id, child.pupil.id)
    begin_new_year(folder, plan_new_year([twin.pupil], [], [], {}), times.now().date())
    assert (owned(twin), purse(twin)) == ({HAT: True, DICE: True}, 80 - HAT_PRICE - DICE_PRICE)
    erase_pupils(folder, [twin.pupil.id])
    assert HAT.encode() not in traces(folder)
