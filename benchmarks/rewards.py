"""Is there something new every week? Seeded simulations, not a study of children.

A sitting is ten minutes of `exercises/play/duration.py`, three times a week, and what is cut short
goes on at the next. One child alternates two plain games with a round of mixed practice. Another
plays the day's game and then the journey. Each saves for a thing drawn among those on offer, and
buys it only once told that they can: at an end card or, if the game said so, as they leave.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise, product

from benchmarks.tutor import with_scattered_gaps
from exercises.journey.stages import Stage
from exercises.play import activities
from exercises.play.activities import Activity
from exercises.play.duration import seconds_of
from exercises.play.moves import Answer, Move
from exercises.play.players import Player
from exercises.play.practice import Round, new_round
from exercises.play.quiz_game import QuizGame, new_quiz_game
from exercises.play.robot import robot_move
from exercises.play.simulated import next_move
from exercises.questions.asking import Attempt
from exercises.questions.question import Kind
from exercises.rewards.album import all_stickers, within_reach
from exercises.rewards.choices import Choice, belongings_of
from exercises.rewards.colours import COLOURS
from exercises.rewards.shop import Shop
from exercises.rewards.standing import standing_of
from exercises.rewards.things import Thing
from exercises.topics.catalogue import MIXED, TOPICS
from exercises.tutor.drills import plan_round
from exercises.tutor.learner import Evidence, Learner
from exercises.tutor.starting_pace import pace_of
from trainer_app.content import catalogue, journey, levels, shipped_rules

WEEKS = 30
DAYS_OF_A_WEEK = (0, 2, 4)
SITTING_SECONDS = 600
# Smaller seeds were for setting the prices, and are for the tests.
SEEDS = range(300, 305)
LONGEST_RUN_WEEKS = 120


@dataclass(frozen=True)
class Ability:
    # The share of facts that the child does not know, and of answers that slip.
    gaps: float
    slip: float
    # The child's time for each move, against the time model's.
    slowness: float


ABILITIES = {"weak": Ability(0.4, 0.15, 1.5), "strong": Ability(0.02, 0.03, 0.6)}
TASTES = ("games", "journey")


@dataclass
class Child:
    ability: Ability
    level_id: str
    seed: int
    taste: str
    learner: Learner = field(default_factory=Learner)
    choices: list[Choice] = field(default_factory=list)
    finished: Counter[bool] = field(default_factory=Counter)
    # The day of each sticker and dice colour.
    won_on: dict[str, int] = field(default_factory=dict)
    smallest_offer: int = 1000
    questions: int = 0
    wish: Thing | None = None
    state: Activity | None = None
    stage: Stage | None = None
    stages_begun: int = 0
    last_daily: int | None = None

    def __post_init__(self) -> None:
        self.mind = with_scattered_gaps(self.seed, self.ability.gaps)
        self.mind.slip = self.ability.slip
        self.level = levels()[self.level_id]
        stickers = all_stickers(catalogue().stickers)
        self.stickers = within_reach(stickers, self.level, self.level.switches)

    @property
    def shop(self) -> Shop:
        standing = standing_of(self.learner, self.finished[False], self.finished[True])
        return Shop(catalogue().things, standing, belongings_of(self.choices))

    @property
    def _can_pay(self) -> bool:
        return bool(self.wish and self.wish.price <= self.shop.purse)

    def play_week(self, week: int) -> None:
        for day in DAYS_OF_A_WEEK:
            self._sit(7 * week + day)
            self.mind.sleep()

    def _sit(self, day: int) -> None:
        spent, is_told = 0.0, self._can_pay
        while spent < SITTING_SECONDS:
            state = self.state or self._begin(day)
            move, ms = self._move(state)
            spent += seconds_of(state, move) * self.ability.slowness
            self.state, attempt = activities.play(state, move)
            if attempt:
                self.questions += attempt.number == 1
                could_pay = self._can_pay
                self.learner.observe(_evidence(attempt, ms, day, 86400 * day + spent))
                robot_plays = isinstance(self.state, QuizGame) and self.state.player.robot
                is_told |= self._can_pay and not could_pay and not robot_plays
            if self.state.is_over:
                self.finished[isinstance(self.state, Round)] += 1
                self.state = None
                self._collect(day)
                is_told = False
        if is_told:
            self._collect(day)

    def _begin(self, day: int) -> Activity:
        level, switches = self.level, self.level.switches
        player = Player("p", level.id, switches, pace=pace_of(self.learner, level))
        if self.taste == "journey":
            self.stage = self._next_stage(day)
            return activities.begin(journey().setup(self.stage, player, ""))
        if self.finished.total() % 3 == 2:
            drills = plan_round(self.learner, level, switches, TOPICS[MIXED], day, self.mind.stream)
            return new_round(drills, switches)
        return new_quiz_game(shipped_rules()[level.rules], [player], 100)

    def _next_stage(self, day: int) -> Stage:
        if self.last_daily != day:
            self.last_daily = day
            return journey().of_the_day(str(day))
        stages = list(journey().stages.values())
        self.stages_begun += 1
        return stages[(self.stages_begun - 1) % len(stages)]

    def _move(self, state: Activity) -> tuple[Move, int]:
        if state.asking:
            typed, ms = self.mind.answer(state.asking)
            return Answer(typed), ms
        assert isinstance(state, QuizGame)
        seed, rival = str(self.mind.stream.fraction()), self.stage and self.stage.rival
        if rival and state.player.robot:
            return robot_move(state, seed, rival.strategy, rival.habit), 0
        return next_move(state, seed), 0

    def _collect(self, day: int) -> None:
        shop = self.shop
        won = [one.goal for one in self.stickers if one.is_earned(shop.standing)]
        won += [one.id for one in COLOURS.values() if one.needed and one.is_earned(shop.standing)]
        self.won_on = dict.fromkeys(won, day) | self.won_on
        while shop.offer:
            if shop.to_come:
                self.smallest_offer = min(self.smallest_offer, len(shop.offer))
            self.wish = self.wish or self.mind.stream.choice(shop.offer)
            if self.wish.price > shop.purse:
                break
            self.choices += filter(None, [shop.buy(self.wish.id, day)])
            self.wish, shop = None, self.shop

    @property
    def purchase_days(self) -> list[int]:
        return [choice.day for choice in self.choices]

    @property
    def gain_days(self) -> list[int]:
        return sorted([*self.purchase_days, *self.won_on.values()])


def _evidence(attempt: Attempt, ms: int, day: int, second: float) -> Evidence:
    question = attempt.question
    return Evidence(
        question.skill,
        question.calculation,
        attempt.typed,
        attempt.is_right,
        attempt.number,
        attempt.help,
        ms=ms,
        day=day,
        second=second,
        is_asked_again=question.kind is Kind.AGAIN,
    )


def after_a_year(ability: str, level: str, seed: int, taste: str) -> Child:
    child = Child(ABILITIES[ability], level, seed, taste)
    for week in range(WEEKS):
        child.play_week(week)
    return child


def weeks_among(days: list[int]) -> int:
    return len({day // 7 for day in days})


def longest_gap(days: list[int]) -> int:
    last_sitting = 7 * (WEEKS - 1) + DAYS_OF_A_WEEK[-1]
    return max(later - day for day, later in pairwise([0, *days, last_sitting]))


def week_sold_out(child: Child) -> str:
    """The child plays on until then."""
    for week in range(WEEKS, LONGEST_RUN_WEEKS):
        if len(child.choices) == len(catalogue().things):
            return str(week)
        child.play_week(week)
    return f"> {LONGEST_RUN_WEEKS}"


def _span(values: list[int]) -> str:
    return f"{min(values)}–{max(values)}" if len(set(values)) > 1 else str(values[0])


def main(seeds: range = SEEDS) -> None:
    figures: dict[str, Callable[[Child], int]] = {
        "unaided, %": lambda one: round(100 * one.learner.stars / one.questions),
        "stars a week": lambda one: one.shop.standing.stars // WEEKS,
        "weeks with a purchase": lambda one: weeks_among(one.purchase_days),
        "weeks with any gain": lambda one: weeks_among(one.gain_days),
        "longest gap, days": lambda one: longest_gap(one.gain_days),
        "things": lambda one: len(one.choices),
        "stickers and colours": lambda one: len(one.won_on),
        "smallest offer": lambda one: one.smallest_offer,
    }
    print("child", *figures, "sold out in week (first seed)", sep=" | ")
    for ability, taste, level in product(ABILITIES, TASTES, levels()):
        children = [after_a_year(ability, level, seed, taste) for seed in seeds]
        spans = [_span([figure(one) for one in children]) for figure in figures.values()]
        name = f"{ability} {level}, {taste}"
        print(name, *spans, week_sold_out(children[0]), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
