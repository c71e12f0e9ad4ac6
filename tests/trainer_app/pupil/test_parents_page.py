"""The child's line for the week, and what the parents' page says, of whom."""

from datetime import datetime, timedelta
from itertools import product

import pytest

from exercises.messages import YamsError
from exercises.tutor.for_parents import for_a_parent, idea_for_home
from exercises.tutor.needs import name_in_text
from tests.trainer_app.pupil.sitting import PocketSitting, Sitting
from tests.trainer_app.pupil.test_family import SITE, answer
from trainer_app.language.translation import words_in
from trainer_app.pupil.home import next_step
from trainer_app.pupil.parents.household import LARGEST_FAMILY
from trainer_app.pupil.parents.week_sentences import week_sentences
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.homework.goals import Goal, set_class_goal
from trainer_app.records.homework.weeks import Week
from trainer_app.records.links.making import child_link
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.password import store_password
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.times import monday_of


def full_days(week):
    return len([count for count in week.counts if count >= week.goal.questions])


def has_goal(week):
    return week.goal.days > 0 and not week.is_holiday


# When each sentence is true, written apart from the code that says it.
CLAIMS = {
    "holiday": lambda w: w.is_holiday,
    "no_goal": lambda w: w.goal.days == 0,
    "done": lambda w: has_goal(w) and full_days(w) >= w.goal.days,
    "days": lambda w, count: has_goal(w) and 0 < count == full_days(w) < w.goal.days,
    "begun": lambda w: sum(w.counts) > 0 == full_days(w),
    "nothing_yet": lambda w: sum(w.counts) == 0,
    "goal": lambda w, count, questions: (
        has_goal(w) and (count, questions.values["count"]) == w.goal
    ),
    "topic": lambda w, topic: topic == name_in_text(w.topic),
}


def test_each_sentence_about_a_week_is_true_of_it():
    said, monday = set(), monday_of(times.now().date())
    for days, is_holiday, topic, counts in product(
        (0, 1, 3), (False, True), ("", "complements"), product((0, 19, 20), repeat=4)
    ):
        week = Week(monday, Goal(days, 20), is_holiday, topic, (*counts, 0, 0, 0), True)
        for sentence in week_sentences(week):
            said.add(key := sentence.key.removeprefix("family_week."))
            assert CLAIMS[key](week, **sentence.values), (key, week)
    assert said == CLAIMS.keys()


@pytest.fixture
def on_day(monkeypatch):
    """Moves the clock to so many days after next Monday."""
    now = times.now()
    monday = datetime.combine(monday_of(now.date()) + timedelta(7), now.timetz()).replace(hour=12)
    return lambda days: monkeypatch.setattr(times, "now", lambda: monday + timedelta(days))


def player(folder, name, class_name="", kind=Sitting):
    return kind(folder, add_pupil(folder, Pupil("", name, class_name, level="cp", language="en")))


def marks(child):
    return child.send("home")["week"]["marks"]


def names(child):
    return [one["name"] for one in child.send("parents")["children"]]


def test_todays_mark_fills_and_neither_a_short_day_nor_a_week_is_carried_over(folder, on_day):
    on_day(0)
    child = player(folder, "Léa")
    assert (marks(child), child.view["offersFirstCheck"], child.view["work"]) == ([0] * 3, True, [])
    child.send("goal", pupil=child.pupil.id, days=2, questions=2)
    answer(child)
    assert marks(child) == [50, 0]
    on_day(1)
    assert marks(child) == [0, 0]
    answer(child, 2)
    assert marks(child) == [100, 0]
    on_day(2)
    answer(child)
    assert marks(child) == [100, 50]
    assert child.view["week"]["label"] == "Your week: 1 of 2 done. Today: 1 of 2 calculations."
    [news] = child.send("parents")["children"]
    assert [day["count"] for day in news["days"]] == [1, 2, 1, None, None, None, None]
    assert news["weekSentences"][0] == "This week: 1 day done."
    child.send("start")
    assert child.finish_game()["week"]["marks"] == [100, 100]
    on_day(7)
    assert marks(child) == [0, 0]


@pytest.mark.parametrize(("goal", "is_holiday"), [(Goal(0, 20), False), (Goal(3, 20), True)])
def test_a_child_sees_no_line_with_no_goal_or_in_the_holidays(
    folder, monkeypatch, goal, is_holiday
):
    week = Week(monday_of(times.now().date()), goal, is_holiday, "", (20,) * 7, True)
    monkeypatch.setattr(next_step, "week_of", lambda *_: week)
    assert player(folder, "Léa").send("home")["week"] is None


def test_the_page_gives_each_child_their_own_news(folder):
    lea, tom, words = player(folder, "Léa"), player(folder, "Tom"), words_in("en")
    tom.send("start")
    tom.finish_game()
    children = tom.send("parents")["children"]
    for child, news in zip((tom, lea), children, strict=True):
        learner = learner_of(folder, child.pupil.id)
        sentences = [*for_a_parent(learner), idea_for_home(learner)]
        assert [news["well"], news["toPractise"], news["idea"]] == list(map(words.of, sentences))
    assert [sum(day["count"] or 0 for day in one["days"]) > 0 for one in children] == [True, False]


def test_a_classs_computer_shows_one_pupil_and_leaves_the_goal_to_the_teacher(folder):
    lea, tom, own = player(folder, "Léa", "CP"), player(folder, "Tom", "CP"), player(folder, "Eve")
    set_class_goal(folder, "CP", Goal(4, 10), times.now().date())
    assert (names(lea), lea.view["children"][0]["goal"], names(own)) == (["Léa"], None, ["Eve"])
    for child, whose in ((lea, lea), (lea, tom), (own, lea), (lea, own)):
        with pytest.raises(YamsError, match="school_decides"):
            child.send("goal", pupil=whose.pupil.id, days=1, questions=5)
    assert len(marks(lea)) == 4


@pytest.mark.parametrize("reason", ["password", "no class goal"])
def test_no_goal_is_offered_that_would_undo_a_teachers_or_have_no_effect(folder, reason):
    eve = player(folder, "Eve")
    assert eve.send("goal", pupil=eve.pupil.id, days=2, questions=5)["children"][0]["goal"]
    if reason == "password":
        store_password(folder, {"hash": "any"})
    else:
        set_class_goal(folder, "", Goal(0, 20), times.now().date())
    assert eve.send("parents")["children"][0]["goal"] is None
    with pytest.raises(YamsError, match="school_decides"):
        eve.send("goal", pupil=eve.pupil.id, days=1, questions=5)


def test_a_device_with_more_players_than_a_family_shows_one(folder):
    first, *_ = [player(folder, f"Child {n}", kind=PocketSitting) for n in range(LARGEST_FAMILY)]
    assert len(names(first)) == LARGEST_FAMILY
    player(folder, "One more")
    assert names(first) == ["Child 0"]


def test_on_one_phone_only_the_child_with_a_school_sends_and_only_the_other_sets_a_goal(
    folder, tmp_path
):
    home, pupil = Folder(tmp_path / "home", is_shared=False), add_pupil(folder, Pupil("", "Léa"))
    open_link(home, child_link(folder, pupil, SITE))
    lea, tom = PocketSitting(home, pupil), player(home, "Tom", kind=PocketSitting)
    assert [one.send("home")["handIn"]["hasSchool"] for one in (lea, tom)] == [True, False]
    hers, his = lea.send("goal", pupil=tom.pupil.id, days=5, questions=10)["children"]
    assert (hers["goal"], his["goal"]["days"], len(marks(tom))) == (None, 5, 5)
    with pytest.raises(YamsError, match="school_decides"):
        tom.send("goal", pupil=pupil.id, days=0, questions=5)
    with pytest.raises(YamsError, match="out_of_range"):
        tom.send("goal", pupil=tom.pupil.id, days=8, questions=5)


def test_a_download_leaves_the_reminder_until_a_parent_says_that_it_was_sent(folder):
    child = player(folder, "Léa", kind=PocketSitting)
    answer(child)
    stamp = child.send("hand-in")["stamp"]
    child.send("downloaded", stamp=stamp)
    child.restart()
    reminder = child.send("home")["handIn"]
    assert (reminder["hasNews"], reminder["downloaded"]) == (True, stamp)
    answer(child)
    reminder = child.send("sent", stamp=child.send("home")["handIn"]["downloaded"])
    assert (reminder["hasNews"], reminder["downloaded"]) == (True, "")
    waiting = child.send("downloaded", stamp=reminder["stamp"])["downloaded"]
    assert not child.send("sent", stamp=waiting)["hasNews"]


def test_the_page_says_when_a_brother_s_work_has_not_been_sent(folder, tmp_path):
    home = Folder(tmp_path / "home", is_shared=False)
    pupils = [add_pupil(folder, Pupil("", name, language="en")) for name in ("Léa", "Tom")]
    for pupil in pupils:
        open_link(home, child_link(folder, pupil, SITE))
    lea, tom = (PocketSitting(home, pupil) for pupil in pupils)
    answer(tom)
    for child, expected in ((lea, [False, True]), (tom, [False, False])):
        children = child.send("parents")["children"]
        assert ["not been sent" in one["weekSentences"][-1] for one in children] == expected
