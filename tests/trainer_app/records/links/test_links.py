import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from exercises.messages import YamsError
from exercises.play.activities import Mode, Setup
from exercises.play.fluency import CheckTime
from exercises.questions.levels import Switch
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import TOPICS
from exercises.tutor.advice import weak_facts
from exercises.tutor.drills import plan_round
from exercises.tutor.facts import fact, fact_of
from exercises.tutor.learner import Learner
from exercises.yams.rule_file import rules_content
from tests.trainer_app.pupil.sitting import Sitting, contents
from tests.trainer_app.pupil.travelling import pass_stages
from tests.trainer_app.records.playing import Table
from trainer_app.content import journey, levels, shipped_rules
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.work_done import work_of
from trainer_app.records.intake.hand_in import read_deliveries, receiver_of, take_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.links import packing
from trainer_app.records.links.kept import kept_links, stages_passed_at_school, weakest_at_school
from trainer_app.records.links.making import EASY_TO_SCAN, child_link, homework_link, site_address
from trainer_app.records.links.opening import open_link
from trainer_app.records.links.packing import pack, unpack
from trainer_app.records.school.assignments import Task, all_assignments, assign, withdraw
from trainer_app.records.school.challenges import (
    challenges_of,
    give_a_go,
    start_challenge,
)
from trainer_app.records.school.comfort import Comfort
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, get_pupil, save_pupil
from trainer_app.records.school.rule_sets import rules_of, store_house_rules
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.restoring import restore_backup

SITE = "https://example.org/some-school/yams/"
MINI = shipped_rules()["yams-mini"]
HOUSE = replace(shipped_rules()["yam"], id="house-abcde", name="Chez nous")
FIXTURE = Path(__file__).parents[3] / "fixtures" / "links-1.json"


@pytest.fixture
def home(tmp_path):
    return Folder(tmp_path / "home")


@pytest.fixture
def lea(folder):
    return add_pupil(folder, Pupil("", "<b>Léa</b>", "A", "cp", "de"))


def set_work(school, pupil, *tasks):
    """Returns the class's link."""
    if tasks:
        assign(school, [pupil.id], tasks, times.now().date())
    return homework_link(school, pupil.class_name, SITE)


def tasks_at(home, pupil):
    return [task for work, _ in work_of(home, pupil.id) for task in work.tasks]


def hand_in(home, pupil, school):
    (delivery,) = read_deliveries(hand_in_file(home, pupil), "yams.txt")
    return take_in(school, delivery, receiver_of(school, delivery).id)


def refusal(home, text):
    with pytest.raises(YamsError) as caught:
        open_link(home, text)
    return caught.value.message.key


def test_a_childs_link_sets_up_that_child_and_again_changes_nothing(folder, home, lea):
    lea = save_pupil(folder, replace(lea.with_switches({Switch.COLUMNS: True}), coach=False))
    link = child_link(folder, lea, SITE)
    assert open_link(home, link).pupil_id == lea.id
    assert all_pupils(home) == [replace(lea, class_name="")]
    save_pupil(home, replace(get_pupil(home, lea.id), level="cm"))
    Table(home, lea).answer(3)
    before = contents(home)
    assert open_link(home, link).pupil_id == lea.id
    assert contents(home) == before


def test_a_newer_link_brings_the_schools_changes_and_an_older_one_none(folder, home, lea):
    old = child_link(folder, lea, SITE)
    open_link(home, old)
    save_pupil(home, replace(get_pupil(home, lea.id), language="en"))
    table = Table(home, lea)
    table.answer(3)
    open_link(home, child_link(folder, replace(lea, name="Léa M.", level="ce2"), SITE))
    open_link(home, old)
    assert [(p.name, p.level, p.language) for p in all_pupils(home)] == [("Léa M.", "ce2", "en")]
    assert len(table.stored) == 3


def test_each_child_gets_their_own_work_whichever_link_comes_first(folder, home, lea, tmp_path):
    tom, elsewhere = add_pupil(folder, Pupil("", "Tom", "A")), Folder(tmp_path / "other school")
    sister = add_pupil(elsewhere, Pupil("", "Zoé", "A"))
    set_work(folder, tom, Task(5))
    link = set_work(folder, lea, Task(2), Task(1, "table_3"))
    assert open_link(home, link).message.key == "link.awaits_child"
    open_link(home, child_link(elsewhere, sister, SITE))
    opened = open_link(home, set_work(elsewhere, sister, Task(4)))
    assert opened.message.values == {"names": "Zoé"}
    open_link(home, child_link(folder, lea, SITE))
    assert (tasks_at(home, lea), tasks_at(home, sister)) == (
        [Task(2), Task(1, "table_3")],
        [Task(4)],
    )
    held = json.dumps(unpack(link), ensure_ascii=False)
    assert [secret for secret in ("Léa", "Tom", lea.id, tom.id) if secret in held] == []


def test_the_latest_homework_link_wins_and_keeps_the_progress(folder, home, lea):
    open_link(home, child_link(folder, lea, SITE))
    first = set_work(folder, lea, Task(2))
    open_link(home, first)
    Table(home, lea).finish()
    second = set_work(folder, lea, Task(1, "mixed"))
    keys = [open_link(home, link).message.key for link in (second, first, second)]
    assert keys == ["link.work_for", "link.older", "link.work_for"]
    assert [done for _, done in work_of(home, lea.id)] == [[1], [0]]
    for work in all_assignments(folder):
        withdraw(folder, work.id, work.pupils)
    assert open_link(home, set_work(folder, lea)).message.key == "link.up_to_date"
    assert (tasks_at(home, lea), len(kept_links(home))) == ([], 2)


@pytest.mark.parametrize("days", [-400, 400])
def test_a_wrong_clock_at_school_or_at_home_blocks_no_later_link(
    folder, home, lea, monkeypatch, days
):
    open_link(home, child_link(folder, lea, SITE))
    first = unpack(set_work(folder, lea, Task(1)))
    open_link(home, pack({**first, "made": first["made"] + max(days, 0) * 86_400_000}))
    second, now = set_work(folder, lea, Task(2)), times.now()
    monkeypatch.setattr(times, "now", lambda: now + timedelta(min(days, 0)))
    assert [open_link(home, second).message.key for _ in range(2)] == ["link.work_for"] * 2
    assert tasks_at(home, lea) == [Task(1), Task(2)]


def test_a_challenge_is_played_once_at_home_and_counts_at_school(folder, home, lea):
    def waits(where):
        return bool(challenges_of(where, {lea.id}, only_waiting=True))

    start_challenge(folder, [lea], MINI)
    link = set_work(folder, lea)
    open_link(home, child_link(folder, lea, SITE))
    open_link(home, link)
    (challenge,) = challenges_of(home, {lea.id}, only_waiting=True)
    assert [challenge] == challenges_of(folder, {lea.id})
    table = Table(home, lea)
    setup = Setup(Mode.CHALLENGE, MINI, (lea.player,), challenge.seed, challenge=challenge.id)
    table.journal = table.games.start(lea.id, setup)
    table.finish()
    for again in (link, set_work(folder, lea)):
        open_link(home, again)
        assert not waits(home)
    hand_in(home, lea, folder)
    assert not waits(folder)
    give_a_go(folder, challenge.id, [lea.id])
    assert hand_in(home, lea, folder) == (0, len(table.stored))
    open_link(home, set_work(folder, lea))
    assert (waits(folder), waits(home)) == (True, True)


def test_house_rules_travel_in_either_link(folder, home, lea, tmp_path):
    open_link(home, child_link(folder, lea, SITE))
    store_house_rules(folder, HOUSE)
    lea, other_device = save_pupil(folder, replace(lea, rules=HOUSE.id)), Folder(tmp_path / "other")
    open_link(home, set_work(folder, lea))
    open_link(other_device, child_link(folder, lea, SITE))
    for device in (home, other_device):
        assert rules_of(device, get_pupil(device, lea.id)) == HOUSE
    open_link(home, set_work(folder, save_pupil(folder, replace(lea, rules=""))))
    assert rules_of(home, get_pupil(home, lea.id)).id == levels()["cp"].rules


def test_a_family_goes_on_after_the_teacher_merges_their_child(folder, home, lea):
    open_link(home, child_link(folder, lea, SITE))
    twin = add_pupil(folder, Pupil("", "Lea", "A"))
    merge_pupils(folder, twin.id, lea.id)
    open_link(home, set_work(folder, twin, Task(1)))
    assert open_link(home, child_link(folder, get_pupil(folder, twin.id), SITE)).pupil_id == lea.id
    Table(home, lea).finish()
    hand_in(home, lea, folder)
    assert [done for _, done in work_of(folder, twin.id) + work_of(home, lea.id)] == [[1], [1]]


def test_kept_links_follow_a_restore_and_go_with_an_erasure(folder, home, lea):
    link = child_link(folder, lea, SITE)
    open_link(home, link)
    backup = make_backup(home)
    for may_return, restored in ((True, [link.removeprefix(SITE)]), (False, [])):
        erase_pupils(home, [lea.id], may_return)
        assert kept_links(home) == []
        restore_backup(home, read_backup(backup, "copy.zip"))
        assert kept_links(home) == restored


def test_links_stay_short_and_carry_the_weakest_facts(folder, home):
    fill_with_demo(folder, words_in("fr"), 4, 400)
    pupil = max(all_pupils(folder), key=lambda one: len(weak_facts(learner_of(folder, one.id))))
    store_house_rules(folder, HOUSE)
    link = child_link(folder, replace(pupil, name="Marie-Éléonore de La", rules=HOUSE.id), SITE)
    assert len(link) <= EASY_TO_SCAN
    open_link(home, link)
    assert weakest_at_school(home, pupil) == weak_facts(learner_of(folder, pupil.id))[:8] != []


def test_a_link_with_every_comfort_a_long_name_and_a_long_address_is_easy_to_scan(folder, home):
    fill_with_demo(folder, words_in("fr"), 4, 400)
    pupil = max(all_pupils(folder), key=lambda one: len(weak_facts(learner_of(folder, one.id))))
    pupil = replace(pupil, comfort=frozenset(Comfort), check_time=CheckTime.NO_CLOCK)
    pupil = replace(pupil, name="Marie-Éléonore de La Fontaine-Québriac")
    pass_stages(Sitting(folder, pupil), list(journey().stages)[:20])
    link = child_link(folder, pupil, SITE + "x" * 90)
    assert len(link) <= EASY_TO_SCAN
    open_link(home, link)
    assert get_pupil(home, pupil.id).comfort == set(Comfort)
    assert stages_passed_at_school(home, pupil) >= 20


def test_the_first_rounds_at_home_ask_what_was_weak_at_school():
    level, weak = levels()["ce2"], [fact(Skill.MULTIPLICATION_FACTS, 7, n) for n in (6, 8)]
    for seed in range(10):
        asked = plan_round(Learner(), level, level.switches, TOPICS["mixed"], 1, Stream(seed), weak)
        assert set(weak) <= set(map(fact_of, asked))


@pytest.mark.parametrize(
    "message", ["{}.", "(voir {}), merci", "<{}>", "Bonjour,\n*{}*\na lundi", "« {} »", "{}2 fois"]
)
def test_a_link_is_found_in_a_message(folder, home, lea, message):
    link = child_link(folder, lea, SITE)
    for form in (link, f"{link[:76]}\r\n> {link[76:]}", link.replace("#", "%23")):
        assert open_link(home, message.format(form)).pupil_id == lea.id


def test_every_cut_and_every_changed_letter_is_refused_and_nothing_is_stored(folder, home, lea):
    for link in (child_link(folder, lea, SITE), set_work(folder, lea, Task(2))):
        for at in range(link.index("#yams1-") + 7, len(link)):
            changed = link[:at] + ("b" if link[at] == "a" else "a") + link[at + 1 :]
            for text in (link[:at], changed, link[:at] + link[at + 1 :]):
                assert refusal(home, text) == "error.link_damaged"
    assert not home.root.exists()


def test_a_link_that_is_too_large_newer_or_no_link_says_so(folder, home, lea, monkeypatch):
    link = child_link(folder, lea, SITE)
    assert refusal(home, SITE) == "error.link_missing"
    assert refusal(home, link.replace("#yams1", "#yams2")) == "error.link_newer"
    assert refusal(home, pack({**unpack(link), "level": "cm3"})) == "error.link_newer"
    with monkeypatch.context() as patch:
        patch.setattr(packing, "LARGEST_TABLE", 10**7)
        swollen = pack({**unpack(link), "more": " " * 10**6})
    for text in (swollen, f"#yams1-{'a' * 5000}0", link + " " * 10**6):
        assert refusal(home, text) == "error.link_too_large"
    assert not home.root.exists()


def _spoiled(value):
    """The value with each of its parts replaced in turn."""
    yield from (None, -1, 10**30, 1.5, "../x", "\0", [], [[]], {"a": 1})
    if isinstance(value, dict):
        for key, part in value.items():
            yield from ({**value, key: one} for one in _spoiled(part) if key != "rules" or not one)
    elif isinstance(value, list) and value:
        yield from ([one] for one in _spoiled(value[0]))


@pytest.mark.sweep
def test_a_wrong_value_in_any_field_is_refused_untouched_or_harmless(tmp_path):
    links = json.loads(FIXTURE.read_text("utf-8"))
    for kind in ("child", "homework"):
        home = Folder(tmp_path / kind, is_shared=False)
        pupil_id = open_link(home, links["child"]).pupil_id
        for number, table in enumerate(_spoiled(unpack(links[kind]))):
            if isinstance(table, dict) and type(table.get("made")) is int:
                table["made"] += number
            before = contents(home)
            try:
                open_link(home, pack(table))
            except YamsError:
                assert contents(home) == before
            work_of(home, pupil_id)
            challenges_of(home, {pupil_id})
    assert {path.name for path in tmp_path.iterdir()} == {"child", "homework"}


def test_links_of_format_1_open_also_with_fields_added_later(home):
    links = json.loads(FIXTURE.read_text("utf-8"))
    open_link(home, links["homework"])
    pupil = get_pupil(home, open_link(home, links["child"]).pupil_id)
    assert (pupil.name, pupil.level, pupil.language, pupil.coach) == ("Zoé", "ce2", "de", False)
    assert pupil.changed_switches == {Switch.MISSING_FACTORS: True}
    assert rules_content(rules_of(home, pupil)) == rules_content(HOUSE)
    assert weakest_at_school(home, pupil) == [fact(Skill.MULTIPLICATION_FACTS, 7, 8)]
    assert [work.tasks for work in all_assignments(home)] == [[Task(2), Task(1, "table_7")]]
    assert [one.rules.id for one in challenges_of(home, {pupil.id}, True)] == ["yams-mini"]
    assert open_link(home, pack({**unpack(links["child"]), "later": [1]})).pupil_id == pupil.id


@pytest.mark.parametrize("typed", [" example.org/yams ", "https://example.org/yams/?a=1#b"])
def test_an_address_is_tidied(typed):
    assert site_address(typed) == "https://example.org/yams/"


@pytest.mark.parametrize("typed", ["mon école", "C:\\site", "ftp://a.fr", "a.fr:x", "a.fr/" * 50])
def test_the_command_gives_a_link_and_refuses_what_is_no_address(yams, folder, home, lea, typed):
    command = "pupil", "link", lea.id, "--data", folder.root
    assert "address is missing" in yams.error(*command)
    assert "not a site’s address" in yams.error(*command, "--site", typed)
    assert open_link(home, yams.json(*command, "--site", SITE)["link"]).pupil_id == lea.id
    assert yams.json("pupil", "list", "--data", folder.root)["pupils"][0]["level"] == "cp"
