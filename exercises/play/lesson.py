"""A game of Yams that stops at every score to ask for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from exercises.messages import IllegalMoveError, say
from exercises.play.moves import (
    Announce,
    Answer,
    Back,
    Choose,
    Correct,
    CrossOut,
    GiveUp,
    Help,
    Move,
    Skip,
)
from exercises.play.players import Player
from exercises.questions import follow_ups
from exercises.questions.asking import Asking, Attempt, HelpStep, answer, more_help
from exercises.questions.calculations import Operation
from exercises.questions.levels import Switch
from exercises.questions.question import Kind, Question, asked_again, turn_questions
from exercises.yams.game import Game, Roll, new_game, roll, write
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box, Rules
from exercises.yams.scoring import Sheet


@dataclass(frozen=True)
class Seat:
    """A player, and what the game remembers of their answers."""

    player: Player
    stars: int = 0
    comparisons: int = 0
    # Calculations whose solution was shown, each with the number of boxes after which it returns.
    to_ask_again: tuple[tuple[int, Question], ...] = ()
    began_final_addition: bool = False


@dataclass(frozen=True)
class Lesson:
    game: Game
    seats: tuple[Seat, ...]
    target: int | None = None
    real_dice: bool = False
    # Whose screen it is. It lags behind `game.seat` while that player has follow-up questions.
    active: int = 0
    chosen: Box | None = None
    may_go_back: bool = False
    has_typed: bool = False
    offered_another_box: bool = False
    asking: Asking | None = None
    waiting: tuple[Question, ...] = ()
    given_up: bool = False

    @property
    def seat(self) -> Seat:
        return self.seats[self.active]

    @property
    def player(self) -> Player:
        return self.seat.player

    @property
    def sheet(self) -> Sheet:
        return self.game.sheets[self.active]

    @property
    def answerer(self) -> int:
        """Who is asked. Pupils take turns to check a robot."""
        if not self.player.robot:
            return self.active
        pupils = [place for place, seat in enumerate(self.seats) if seat.player.pupil]
        return pupils[self.game.round % len(pupils)]

    @property
    def has_real_dice_now(self) -> bool:
        return self.real_dice and not self.player.robot

    @property
    def may_correct(self) -> bool:
        return self.has_real_dice_now and bool(self.game.rolls) and not self.has_typed

    @property
    def is_over(self) -> bool:
        return self.given_up or (self.game.is_over and not self.asking)

    @property
    def is_confirming_zero(self) -> bool:
        return self.chosen is not None and not self.asking

    @property
    def may_roll(self) -> bool:
        """Real dice are rolled on the table, and only the last hand is tapped in."""
        has_rolls = not self.game.rolls if self.has_real_dice_now else self.game.rolls_left > 0
        return has_rolls and not (self.chosen or self.asking or self.game.is_over)

    @property
    def may_choose(self) -> bool:
        is_free = not self.chosen or self.may_go_back
        return bool(self.game.rolls) and is_free and not self.player.robot


@dataclass(frozen=True)
class Totals:
    """What a sheet shows of its sums. None is one that is still the child's to compute."""

    upper: int | None
    bonus: int | None
    lower: int | None
    total: int | None


def new_lesson(
    rules: Rules, players: Sequence[Player], target: int | None = None, real_dice: bool = False
) -> Lesson:
    return Lesson(new_game(rules, len(players)), tuple(map(Seat, players)), target, real_dice)


def play(lesson: Lesson, move: Move) -> tuple[Lesson, Attempt | None]:
    """The lesson after `move` and the answer to log, or raise why the move is not allowed."""
    match move:
        case _ if lesson.is_over:
            raise IllegalMoveError("error.game_over")
        case Roll() if lesson.may_roll:
            return replace(lesson, game=roll(lesson.game, move)), None
        case Correct(dice) if lesson.may_correct:
            lesson = replace(lesson, game=roll(replace(lesson.game, rolls=()), Roll(dice)))
            return _ask_points(lesson, lesson.chosen) if lesson.chosen else lesson, None
        case Announce(box, points) if (
            lesson.player.robot and lesson.game.rolls and not lesson.asking
        ):
            return _ask_to_check(lesson, lesson.game.rules.box(box), points), None
        case Skip() if lesson.asking and lesson.player.is_guest:
            return _skip(lesson), None
        case Choose(box) if lesson.may_choose:
            return _ask_points(lesson, lesson.game.rules.box(box)), None
        case Back() if lesson.may_go_back:
            lesson = replace(lesson, chosen=None, may_go_back=False, has_typed=False)
            return replace(lesson, asking=None, waiting=()), None
        case Answer(typed) if lesson.asking:
            return _check(lesson, lesson.asking, typed)
        case Help() if lesson.asking:
            return replace(lesson, asking=more_help(lesson.asking), may_go_back=False), None
        case CrossOut() if lesson.is_confirming_zero:
            return _write(lesson), None
        case GiveUp():
            return replace(lesson, given_up=True), None
    raise IllegalMoveError("error.not_now")


def shown_totals(lesson: Lesson, seat: int) -> Totals:
    sheet, switches = lesson.game.sheets[seat], lesson.seats[seat].player.switches
    open_questions = (lesson.asking.question, *lesson.waiting) if lesson.asking else ()
    due = {question.kind for question in open_questions if seat == lesson.active}
    if not lesson.seats[seat].began_final_addition:
        due |= {Kind.TOTAL} if Switch.COLUMNS in switches else set()
        due |= {Kind.LOWER_TOTAL} if follow_ups.adds_lower_at_the_end(switches) else set()
    if sheet.is_full(sheet.rules.upper):
        shows_bonus = not due & {Kind.UPPER_TOTAL, Kind.BONUS}
    else:
        shows_bonus = sheet.bonus > 0 and Switch.BONUS not in switches
    hides_total = due & {Kind.UPPER_TOTAL, Kind.LOWER_TOTAL, Kind.BONUS, Kind.TOTAL}
    return Totals(
        upper=None if Kind.UPPER_TOTAL in due else sheet.upper,
        bonus=sheet.bonus if shows_bonus else None,
        lower=None if Kind.LOWER_TOTAL in due else sheet.lower,
        total=None if hides_total else sheet.total,
    )


def _ask_points(lesson: Lesson, box: Box) -> Lesson:
    if box.id in lesson.sheet.written:
        raise IllegalMoveError("error.box_written")
    rival, asked = lesson.sheet.rival_points(box), lesson.seats[lesson.answerer].player
    questions = turn_questions(box, lesson.game.dice, asked.switches, rival)
    return _ask(replace(lesson, chosen=box, may_go_back=True, has_typed=False), questions)


def _ask_to_check(lesson: Lesson, box: Box, claimed: int) -> Lesson:
    lesson = _ask_points(lesson, box)
    assert lesson.asking
    prompt = say("prompt.robot", box=box_name(box), count=claimed)
    questions = [
        replace(
            question,
            kind=Kind.ROBOT_CHECK,
            prompt=prompt,
            claimed=claimed if question.kind is Kind.BOX else None,
        )
        for question in (lesson.asking.question, *lesson.waiting)
    ]
    return _ask(replace(lesson, may_go_back=False), questions)


def _skip(lesson: Lesson) -> Lesson:
    """Leave out the rest of this turn's questions, or of this final addition."""
    lesson = replace(lesson, asking=None, waiting=())
    return _write(lesson, asks_more=False) if lesson.chosen else _ask(lesson, ())


def _check(lesson: Lesson, asking: Asking, typed: int) -> tuple[Lesson, Attempt]:
    still_asking, attempt = answer(asking, typed)
    lesson = replace(lesson, asking=still_asking, may_go_back=False, has_typed=True)
    if still_asking:
        return lesson, attempt
    lesson = _with_seat(lesson, _remember(lesson, attempt), lesson.answerer)
    if lesson.waiting or not lesson.chosen:
        return _ask(lesson, lesson.waiting), attempt
    may_reconsider = not lesson.offered_another_box and not lesson.player.robot
    if typed == 0 and may_reconsider and _some_box_scores(lesson.game):
        return replace(lesson, may_go_back=True, offered_another_box=True), attempt
    return _write(lesson), attempt


def _remember(lesson: Lesson, attempt: Attempt) -> Seat:
    seat = lesson.seats[lesson.answerer]
    seat = replace(seat, stars=seat.stars + attempt.has_star)
    question = attempt.question
    if (
        attempt.help is not HelpStep.SOLUTION
        or question.calculation.operation is Operation.RULE
        or question.kind is Kind.AGAIN
    ):
        return seat
    is_about_to_write = bool(lesson.chosen) and not lesson.player.robot
    due = len(lesson.game.sheets[lesson.answerer].written) + 1 + is_about_to_write
    return replace(seat, to_ask_again=(*seat.to_ask_again, (due, asked_again(question))))


def _some_box_scores(game: Game) -> bool:
    return any(game.sheet.would_score(box, game.dice) for box in game.sheet.empty_boxes)


def _write(lesson: Lesson, asks_more: bool = True) -> Lesson:
    assert lesson.chosen
    game, seat = write(lesson.game, lesson.chosen), lesson.seat
    sheet = game.sheets[lesson.active]
    questions = follow_ups.after_box(sheet, game.turns[-1], seat.player.switches, seat.comparisons)
    compares = any(question.kind is Kind.OTHER_BOX for question in questions)
    questions += [again for due, again in seat.to_ask_again if due == len(sheet.written)]
    lesson = replace(
        lesson,
        game=game,
        chosen=None,
        may_go_back=False,
        has_typed=False,
        offered_another_box=False,
    )
    return _ask(
        _with_seat(lesson, replace(seat, comparisons=seat.comparisons + compares), lesson.active),
        questions if asks_more else (),
    )


def _ask(lesson: Lesson, questions: Sequence[Question]) -> Lesson:
    """Open the first of the questions or, with none, go on to the next turn or final addition."""
    if questions:
        return replace(lesson, asking=Asking(questions[0]), waiting=tuple(questions[1:]))
    if not lesson.game.is_over:
        return replace(lesson, active=lesson.game.seat)
    for active, seat in enumerate(lesson.seats):
        if not seat.began_final_addition:
            lesson = _with_seat(
                replace(lesson, active=active), replace(seat, began_final_addition=True), active
            )
            switches = seat.player.switches
            return _ask(lesson, follow_ups.at_the_end(lesson.sheet, switches, lesson.target))
    return lesson


def _with_seat(lesson: Lesson, seat: Seat, place: int) -> Lesson:
    seats = (*lesson.seats[:place], seat, *lesson.seats[place + 1 :])
    return replace(lesson, seats=seats)
