from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.rewards import WEEKS, after_a_year, weeks_among
from exercises.messages import IllegalMoveError
from exercises.questions.calculations import multiply
from exercises.questions.skills import Skill
from exercises.rewards.album import FACT_COUNTS, all_stickers, within_reach
from exercises.rewards.choices import Choice, belongings_of
from exercises.rewards.shop import THINGS_ON_OFFER, Shop, worn_things
from exercises.rewards.standing import STARS_FOR_A_DAY, Standing, standing_of
from exercises.topics.catalogue import TOPICS
from exercises.tutor.learner import Evidence, Learner
from exercises.tutor.mastery import MasteryState
from trainer_app.content import catalogue, levels

THINGS = catalogue().things
FIRST, SECOND, *_ = THINGS.values()
RIGHT = Evidence(Skill.MULTIPLICATION_FACTS, multiply(4, 3), 12, True, ms=3000)
WRONG = RIGHT._replace(typed=7, is_right=False)


def learner_after(answers):
    learner = Learner()
    for answer in answers:
        learner.observe(answer)
    return learner


def shop_of(worked, choices=()):
    return Shop(THINGS, Standing(Counter(worked)), belongings_of(choices))


def tried(answer, attempt):
    return answer._replace(attempt=attempt, help=attempt - 1)


@pytest.mark.parametrize(
    ("answers", "stars"),
    [
        ([RIGHT], 1),
        ([RIGHT._replace(help=2)], 1),
        ([WRONG, tried(RIGHT, 2)], 1),
        ([WRONG._replace(ms=400), RIGHT], 1),
        ([RIGHT._replace(help=3)], 0),
        ([WRONG, tried(WRONG, 2), tried(WRONG, 3), tried(RIGHT, 4)], 0),
        ([WRONG._replace(ms=400), tried(WRONG, 2), tried(RIGHT, 3)], 0),
        ([WRONG, tried(WRONG, 2)._replace(ms=400), tried(RIGHT, 3)], 0),
        ([RIGHT._replace(is_on_paper=True)], 0),
    ],
)
def test_an_answer_worked_out_earns_a_star_and_one_guessed_or_copied_earns_none(answers, stars):
    assert standing_of(learner_after(answers), 0, 0).stars == stars


def test_a_day_brings_its_gift_once_and_only_after_some_work():
    assert [shop_of({1: count}).purse for count in (4, 5, 50)] == [
        4,
        5 + STARS_FOR_A_DAY,
        50 + STARS_FOR_A_DAY,
    ]


def test_a_thing_is_bought_with_its_last_star_and_not_with_one_fewer():
    enough = SECOND.price - STARS_FOR_A_DAY
    assert shop_of({1: enough}, [shop_of({1: enough}).buy(SECOND.id, 1)]).purse == 0
    with pytest.raises(IllegalMoveError):
        shop_of({1: enough}, [Choice(1, FIRST.id, 1, 1)]).buy(SECOND.id, 1)


def test_a_thing_bought_on_two_devices_is_paid_once():
    rich = shop_of({1: 100})
    twice = [rich.buy(FIRST.id, 1), rich.buy(FIRST.id, 2)]
    assert shop_of({1: 100}, twice).purse == rich.purse - FIRST.price


def test_stars_spent_on_two_devices_leave_both_things_and_no_debt():
    before = shop_of({1: 10})
    both = [before.buy(FIRST.id, 1), before.buy(SECOND.id, 2)]
    assert (shop_of({1: 10}, both).purse, shop_of({1: 10}, both).owned) == (0, [FIRST, SECOND])
    assert shop_of({1: 10, 3: 2}, both).purse == 2


def test_a_clock_that_went_back_makes_nothing_free():
    rich = shop_of({50: 100})
    assert shop_of({50: 100}, [rich.buy(FIRST.id, 1)]).purse == rich.purse - FIRST.price


def test_a_year_of_saved_stars_buys_a_shopful_and_then_a_thing_for_each_day_played():
    worked, choices = dict.fromkeys(range(200), 100), []
    for today in range(200, 207):
        worked[today] = 10
        while offer := (shop := shop_of(worked, choices)).offer:
            choices.append(shop.buy(offer[0].id, today))
    assert (len(choices), shop.parcels) == (THINGS_ON_OFFER + 7, THINGS_ON_OFFER)


def test_a_thing_of_a_later_release_is_paid_for_and_not_drawn():
    shop = shop_of({1: 100}, [Choice(1, "moon_boots", 50, 130, {"hat": "moon_boots"})])
    assert (shop.purse, shop.owned, worn_things(THINGS, shop.own)) == (80, [], [])


def test_every_topic_has_a_sticker_of_its_own():
    stickers = all_stickers(catalogue().stickers)
    assert len({one.picture for one in stickers}) == len(FACT_COUNTS) + len(TOPICS) - 1


def test_a_six_year_olds_album_holds_no_product():
    cp = levels()["cp"]
    stickers = within_reach(all_stickers(catalogue().stickers), cp, cp.switches)
    assert max(one.facts for one in stickers) == 55
    assert not any("×" in one.topic.example for one in stickers if one.topic)


def test_a_sticker_stays_when_its_topic_is_forgotten():
    learner = learner_after(
        (RIGHT if day < 5 else WRONG)._replace(
            calculation=multiply(4, count), day=day, second=86400 * day
        )
        for day in range(8)
        for count in range(1, 11)
    )
    sticker = next(one for one in all_stickers(catalogue().stickers) if one.goal == "table_4")
    standing = standing_of(learner, 0, 0)
    assert learner.mastery.state("table_4") is MasteryState.FRAGILE
    assert sticker.is_earned(standing)
    assert not sticker.is_earned(replace(standing, topics=frozenset()))


@pytest.mark.parametrize(
    ("ability", "level", "taste"),
    [("weak", "cm", "games"), ("weak", "cp", "journey"), ("strong", "ce1", "games")],
)
def test_ten_minutes_three_times_a_week_buy_something_every_week_of_a_year(ability, level, taste):
    child = after_a_year(ability, level, 0, taste)
    assert weeks_among(child.purchase_days) == WEEKS
    assert child.smallest_offer >= 6
    assert len(child.shop.offer) >= 5
