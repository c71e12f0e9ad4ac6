import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from exercises.rewards.choices import Choice
from exercises.rewards.standing import STARS_FOR_A_DAY
from exercises.yams.rule_file import rules_content
from tests.trainer_app.pupil.sitting import contents
from tests.trainer_app.records.sync.world import DAY, HOUR, record
from trainer_app.content import shipped_rules
from trainer_app.records.answers.history import add_answers, read_answers
from trainer_app.records.games.choices import add_choice, read_belongings
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.work import add_work, entries_of
from trainer_app.records.games.work_done import this_week
from trainer_app.records.intake.hand_in import read_deliveries
from trainer_app.records.school.access import card_of, replace_card, sign_in
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.challenges import challenges_of, start_challenge
from trainer_app.records.school.pupils import Pupil, all_pupils, get_pupil, save_pupil, store_pupils
from trainer_app.records.school.rule_sets import rules_of, store_house_rules
from trainer_app.records.spaces.passing import accept_offer, offer_pupils
from trainer_app.records.storage import ids
from trainer_app.records.sync.feeds import last_syncs
from trainer_app.records.sync.message import LARGEST_REQUEST, Refusal
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.repair import rebuild
from trainer_app.records.upkeep.restoring import restore_backup
from trainer_app.records.upkeep.sittings import correct, sittings_of
from trainer_app.reports.challenge_results import counted_goes, has_replayed

FIXTURE = Path(__file__).parents[3] / "fixtures" / "sync-request-1.json"


@pytest.fixture
def school(world):
    return world.new_school()


@pytest.fixture
def lea(school):
    return school.enrol("Léa")


@pytest.fixture
def tablet(world, school, lea):
    device = world.new_device()
    assert device.scan(school, lea)["pupil"]["name"] == "Léa"
    return device


def agree(tablet, school, pupil_id):
    return record(tablet.folder, pupil_id) == record(school.folder, pupil_id)


def test_a_request_is_a_hand_in_file(tablet, lea):
    tablet.child.play()
    [delivery] = read_deliveries(tablet.child.send("sync")["toSchool"].encode(), "request")
    assert list(delivery.rows) == read_answers(tablet.folder, lea) != []


@pytest.mark.parametrize("later", [{}, {"version": 7, "unknown": [1]}])
def test_the_first_releases_request_is_taken_and_so_is_a_later_ones(world, school, later):
    request = json.loads(FIXTURE.read_bytes())
    sync, pupil_id = request["sync"], request["pupil"]
    store_pupils(school.folder, [Pupil(pupil_id, "Léa")])
    school.folder.run("UPDATE cards SET key = ?", sync["card"].partition(".")[2])
    world.elapsed = sync["clock"] - ids.clock_ms()
    reply = json.loads(world.carry(json.dumps(request | {"sync": sync | later})))
    assert len(read_answers(school.folder, pupil_id)) == request["answers"].count("\n") - 1 > 0
    assert len(read_games(school.folder, pupil_id)) == 1
    assert read_belongings(school.folder, pupil_id).purchases
    assert get_pupil(school.folder, pupil_id).language == "de"
    # A device of that release reads all of these.
    assert reply["sync"].keys() >= {
        *("ticket", "card", "cursor", "taken", "kept", "gone", "stale", "more", "clock", "zone"),
        *("child", "other_ids", "preferences", "work", "challenges"),
    }


@pytest.mark.parametrize("page", ["", "<html>Sign in</html>", "{}", '{"ok": true}', "echo"])
def test_what_is_not_the_schools_reply_confirms_nothing(tablet, lea, page):
    tablet.child.play()
    before = contents(tablet.folder)
    assert tablet.sync(lambda body: body if page == "echo" else page)["failed"]
    assert contents(tablet.folder) == before
    assert tablet.waiting == len(read_answers(tablet.folder, lea)) > 0


@pytest.mark.parametrize(
    "change", [None, [], {"version": "1"}, {"card": 5}, {"clock": 1e99}, {"preferences": {"a": 1}}]
)
def test_a_malformed_request_is_refused_whole(world, school, tablet, lea, change):
    tablet.child.play()
    request = json.loads(tablet.child.send("sync")["toSchool"])
    request["sync"] = request["sync"] | change if isinstance(change, dict) else change
    assert world.carry(json.dumps(request)).encode() == Refusal.UNREADABLE.as_reply()
    assert not read_answers(school.folder, lea)


def test_a_device_adds_only_its_own_childs_work(school, tablet, lea):
    tom = school.enrol("Tom")
    school.light_page(tom).play()
    toms = read_answers(school.folder, tom)
    add_work(tablet.folder, lea, toms, entries_of(school.folder, tom))
    add_answers(tablet.folder, lea, [toms[0]._replace(id="apaper", mode="paper")])
    add_choice(tablet.folder, lea, Choice(1, gift=500))
    tablet.sync()
    assert record(school.folder, lea)[:2] == ([], {})
    assert read_answers(school.folder, tom) == toms
    assert agree(tablet, school, lea)


def test_a_card_takes_no_work_that_is_signed_by_a_classmate(world, school, tablet, lea):
    tom = school.enrol("Tom")
    tablet.child.play()
    body = tablet.child.send("sync")["toSchool"]
    for forged in (body.replace(lea, tom), body.replace(f";{lea};", f";{tom};")):
        assert json.loads(world.carry(forged))["pupil"] == lea
        assert read_answers(school.folder, tom) == read_answers(school.folder, lea) == []


def test_a_long_backlog_goes_up_and_down_in_bounded_requests(world, school, tablet, lea):
    tablet.child.play()
    row = read_answers(tablet.folder, lea)[0]
    add_answers(tablet.folder, lea, [row._replace(id=f"a{n:05}") for n in range(1300)])
    sizes = []
    tablet.sync(lambda body: sizes.append(len(body.encode())) or world.carry(body))
    assert len(sizes) == 3
    assert max(sizes) < LARGEST_REQUEST
    (phone := world.new_device()).paste(school, lea)
    assert agree(tablet, school, lea)
    assert agree(phone, school, lea)
    assert phone.waiting == 0
    tablet.sync(lambda body: sizes.append(len(reply := world.carry(body))) or reply)
    assert sizes[-1] < 2000


@pytest.mark.parametrize("is_repair", [False, True])
def test_work_that_the_school_has_lost_goes_up_again(school, tablet, lea, is_repair):
    backup = make_backup(school.folder)
    tablet.child.play()
    tablet.sync()
    before = record(school.folder, lea)
    if is_repair:
        school.teacher(rebuild)
        assert not read_games(school.folder, lea)
        tablet.cookie = sign_in(school.folder, "", lea)
    else:
        school.teacher(restore_backup, read_backup(backup, "backup"))
        assert not read_answers(school.folder, lea)
    tablet.sync()
    assert record(school.folder, lea) == before


def test_the_latest_choice_wins_for_each_setting(world, school, tablet, lea):
    tablet.error = 2 * DAY
    tablet.child.send("options", language="de", comfort={"large_text": True})
    world.elapsed += HOUR
    school.light_page(lea).send("options", language="fr", readAloud=True)
    tablet.sync()
    assert agree(tablet, school, lea)
    pupil = get_pupil(school.folder, lea)
    assert (pupil.language, pupil.read_aloud, pupil.comfort) == ("fr", True, {"large_text"})


def test_the_school_decides_the_level_and_the_game(school, tablet, lea):
    house = replace(shipped_rules()["yams-mini"], id="house-a", name="Ours")
    school.teacher(store_house_rules, house)
    school.teacher(save_pupil, replace(get_pupil(school.folder, lea), level="cm", rules=house.id))
    tablet.sync()
    assert tablet.child.send("options", level="cp")["error"] == "The teacher chooses this."
    rules = rules_of(tablet.folder, pupil := get_pupil(tablet.folder, lea))
    assert (pupil.level, rules.id, rules_content(rules)) == ("cm", house.id, rules_content(house))


def test_a_challenge_begun_here_is_not_offered_again(school, tablet, lea):
    school.teacher(start_challenge, [get_pupil(school.folder, lea)], shipped_rules()["yams-mini"])
    tablet.sync()
    assert tablet.child.home["hasChallenge"]
    tablet.child.send("challenge")
    tablet.sync()
    assert not tablet.child.home["hasChallenge"]


def test_a_jar_that_falls_says_so_until_the_child_has_read_it(school, tablet, lea):
    tablet.child.play()
    tablet.sync()
    stars = tablet.child.jar
    assert not tablet.child.home["jarNote"]
    school.teacher(correct, lea, school.teacher(sittings_of, lea)[0])
    tablet.sync()
    tablet.reload()
    assert tablet.child.jar == 0
    assert f"{stars} stars" in tablet.child.home["jarNote"]
    tablet.child.send("start", jarTold="a sibling")
    assert tablet.child.home["jarNote"]
    tablet.child.send("start", jarTold=lea)
    assert not tablet.child.home["jarNote"]


def test_a_purchase_at_the_end_of_a_long_record_is_no_fall(world, school, lea, monkeypatch):
    (child := school.light_page(lea)).play()
    add_choice(school.folder, lea, Choice(1, "dragon", 5, child.jar))
    monkeypatch.setattr("trainer_app.records.sync.school_side.IDS_IN_A_REPLY", 1)
    home = world.new_device().scan(school, lea)
    assert home["earnings"]["purse"]["stars"] == child.jar
    assert not home["jarNote"]


@pytest.mark.parametrize("move", ["none", "old space stays", "old space is emptied"])
def test_things_bought_on_two_devices_offline_are_both_kept(world, school, tablet, lea, move):
    while tablet.child.jar < 45:
        tablet.child.play()
    tablet.sync()
    (phone := world.new_device()).scan(school, lea)
    backup = make_backup(school.folder)
    things = [one["id"] for one in phone.child.send("shop")["offer"] if one["isAffordable"]][:2]
    for device, thing in zip((tablet, phone), things, strict=True):
        device.child.send("shop", buy=thing)
    if move == "old space is emptied":
        school.teacher(erase_pupils, [lea])
    if move != "none":
        (school := world.new_school()).teacher(restore_backup, read_backup(backup, "backup"))
    for device in (tablet, phone):
        device.cookie = sign_in(school.folder, "", lea)
        assert device.carry(device.child.send("sync", scanned=lea))["sync"]["isDone"]
    tablet.sync()
    assert read_belongings(school.folder, lea).purchases.keys() == set(things)
    assert agree(tablet, school, lea)
    assert agree(phone, school, lea)
    assert tablet.child.jar == phone.child.jar == school.light_page(lea).jar


def test_with_no_network_a_card_opens_its_own_child_or_asks_who_plays(school, tablet, lea):
    tom, card = school.enrol("Tom"), card_of(school.folder, lea)
    for text in (f"#no-network={card_of(school.folder, tom)}", "#no-network=", f"#pupil={tom}"):
        assert tablet.child.send("link", text=f"#no-network={card}")["pupil"]["id"] == lea
        assert tablet.carry(tablet.child.send("link", text=text), lambda _: "")["screen"] == "who"
        assert tablet.child.send("resume")["screen"] == "who"


def test_an_erased_childs_device_does_not_say_that_the_school_has_all(school, tablet, lea):
    school.teacher(erase_pupils, [lea])
    assert tablet.sync()["sync"]["text"].startswith("The school no longer knows your card. If ")


def test_a_merged_pupils_card_leads_to_the_kept_one_until_it_is_replaced(school, tablet, lea):
    kept, tablet.cookie = school.enrol("Léa M."), ""
    tablet.child.play()
    school.teacher(merge_pupils, kept, lea)
    tablet.sync()
    assert [pupil.id for pupil in all_pupils(tablet.folder)] == [kept]
    assert tablet.child.home["pupil"]["name"] == "Léa M."
    assert agree(tablet, school, kept)
    assert read_answers(school.folder, kept)
    school.teacher(replace_card, kept)
    assert "no longer knows your card" in tablet.sync()["sync"]["text"]


def test_an_erased_pupil_does_not_come_back(school, tablet, lea):
    tablet.child.play()
    school.teacher(erase_pupils, [lea])
    before = contents(school.folder)
    assert not tablet.sync()["sync"]["isDone"]
    assert contents(school.folder) == before


def test_a_siblings_sign_in_gives_no_card(world, school, tablet, lea):
    school.teacher(replace_card, lea)
    tablet.scan(school, school.enrol("Tom"))
    replies = []
    tablet.sync(lambda body: replies.append(world.carry(body, tablet.cookie)) or replies[-1])
    assert card_of(school.folder, lea) not in "".join(replies)
    stranger = world.new_device()
    assert (
        "not known here"
        in stranger.carry(stranger.child.send("link", text=f"#pupil={lea}"))["notice"]
    )


def test_a_pupil_passed_to_another_space_keeps_unsent_work(world, school, tablet, lea):
    tablet.child.play()
    tablet.sync()
    tablet.child.play()
    other, given = world.new_school(), read_answers(tablet.folder, lea)
    other.teacher(accept_offer, school.teacher(offer_pupils, [lea]), "Next", "CE2", True)
    assert tablet.sync()["sync"]["waiting"]
    tablet.cookie = sign_in(other.folder, "", lea)
    assert tablet.sync()["sync"]["isDone"]
    assert read_answers(other.folder, lea) == given


def test_siblings_of_two_spaces_share_a_device_and_have_their_own_days(world, school, tablet, lea):
    far = world.new_school("Pacific/Kiritimati")
    tablet.child.play()
    tablet.scan(far, tom := far.enrol("Tom"))
    tablet.child.play()
    tablet.sync()
    for own, pupil_id in ((school, lea), (far, tom)):
        assert agree(tablet, own, pupil_id)
        assert {row.time.utcoffset() for row in read_answers(own.folder, pupil_id)} == {
            own.now.utcoffset()
        }
        assert last_syncs(own.folder).keys() == {pupil_id}
        tablet.child.send("pick", pupil=pupil_id)
        assert tablet.child.home["daily"]["day"] == own.now.day


def test_a_space_at_its_limit_leaves_the_answers_waiting(school, tablet, lea, monkeypatch):
    tablet.child.play()
    with monkeypatch.context() as patch:
        patch.setattr(school.folder, "size_limit", 1000)
        shown = tablet.sync()["sync"]
    assert shown["waiting"] == len(read_answers(tablet.folder, lea))
    assert "cannot take" in shown["text"]
    assert not read_answers(school.folder, lea)
    assert tablet.sync()["sync"]["text"] == "Everything has reached school."


@pytest.mark.parametrize("error", [-2 * DAY, 2 * DAY, -20_000 * DAY])
@pytest.mark.parametrize("wrong", ["always", "between games", "after both", "for the second game"])
def test_a_wrong_clock_moves_no_work_to_another_day(world, school, lea, error, wrong):
    school.teacher(assign, [lea], [Task(2)], school.now.date() + timedelta(1))
    tablet = world.new_device(error if wrong == "always" else 0)
    tablet.scan(school, lea)
    began = []
    for change in (("between games", "for the second game"), ("after both",)):
        world.elapsed += 5 * HOUR
        began.append(school.now)
        tablet.child.play()
        tablet.error = error if wrong in change else tablet.error
    if wrong == "for the second game":
        tablet.error = 0
    else:
        world.elapsed += 20 * HOUR
    tablet.sync(lambda body: world.carry(body) and "")
    tablet.sync()
    ended = sorted(game.time for game in read_games(school.folder, lea))
    assert all(abs(one - two) < timedelta(minutes=1) for one, two in zip(began, ended, strict=True))
    assert all(
        began[0] - timedelta(minutes=1) <= row.time <= school.now
        for row in read_answers(school.folder, lea)
    )
    assert school.teacher(this_week, [lea], began[0].date())[0].done == [lea]
    assert agree(tablet, school, lea)
    assert tablet.child.home["daily"]["day"] == school.now.day


def test_a_device_follows_the_schools_summer_time_while_offline(world, school, tablet, lea):
    world.elapsed += 182 * DAY
    tablet.child.play()
    assert read_answers(tablet.folder, lea)[0].time.utcoffset() == school.now.utcoffset()


def test_a_clock_that_fell_behind_unseen_is_found_out_by_the_sitting_just_played(
    world, school, tablet, lea
):
    played = []
    for error in (0, -2 * DAY):
        world.elapsed, tablet.error = world.elapsed + 4 * DAY, error
        played.append(school.now)
        tablet.child.play()
    tablet.sync()
    ended = sorted(game.time for game in read_games(school.folder, lea))
    assert all(
        abs(one - two) < timedelta(minutes=1) for one, two in zip(played, ended, strict=True)
    )


def test_a_day_that_a_wrong_clock_counted_twice_leaves_the_jar_with_a_word(tablet):
    tablet.child.play()
    tablet.error = -2 * DAY
    tablet.child.play()
    stars = tablet.child.jar
    tablet.sync()
    assert tablet.child.jar == stars - STARS_FOR_A_DAY
    assert f"{STARS_FOR_A_DAY} stars" in tablet.child.home["jarNote"]


def test_after_a_merge_is_undone_each_card_opens_its_own_child(school, tablet, lea):
    kept = school.enrol("Léa M.")
    backup = make_backup(school.folder)
    school.teacher(merge_pupils, kept, lea)
    tablet.sync()
    school.teacher(restore_backup, read_backup(backup, "backup"))
    assert [tablet.scan(school, one)["pupil"]["id"] for one in (kept, lea)] == [kept, lea]


def test_a_challenge_played_in_class_and_again_offline_keeps_its_first_go(school, tablet, lea):
    school.teacher(start_challenge, [get_pupil(school.folder, lea)], shipped_rules()["yams-mini"])
    tablet.sync()
    first = school.light_page(lea).play("challenge")["game"]

    tablet.child.play("challenge")
    tablet.sync()
    [challenge] = challenges_of(school.folder, {lea})
    assert [go.id for go in counted_goes(school.folder, challenge, lea).values()] == [first]
    assert has_replayed(school.folder, challenge, lea)


def test_the_buttons_earned_on_one_device_come_to_the_school_and_to_another(world):
    school, first, second = world.new_school(), world.new_device(), world.new_device()
    lea = school.enrol("Léa")
    first.scan(school, lea)
    doors = first.child.play()["doors"]
    first.sync()
    second.scan(school, lea)
    second.reload()
    assert second.child.home["doors"] == school.light_page(lea).home["doors"] == doors != []
