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
from exercises.play.seats import (
    Seat,
    after_answer,
    after_turn,
    box_questions,
    final_questions,
    new_seat,
)
from exercises.questions import follow_ups
from exercises.questions.asking import Asking, Attempt, answer, more_help
from exercises.questions.calculations import Calculation
from exercises.questions.levels import CP, Switch
from exercises.questions.operations import tripling
from exercises.questions.question import Kind, Question
from exercises.questions.robot_checks import robot_questions
from exercises.yams.dice import Dice
from exercises.yams.game import Game, Roll, new_game, roll, write
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box, Rules
from exercises.yams.scoring import Sheet


@dataclass(frozen=True)
class QuizGame:
    game: Game
    seats: tuple[Seat, ...]
    target: int | None = None
    real_dice: bool = False
    # Whose screen it is. It lags behind `game.seat` while that player has follow-up questions.
    active: int = 0
    chosen: Box | None = None
    may_go_back: bool = False
    # This turn's questions as they last stood, so that mending a die earns no fresh try.
    seen: tuple[Asking, ...] = ()
    steps_done: tuple[Calculation, ...] = ()
    offered_another_box: bool = False
    asking: Asking | None = None
    waiting: tuple[Question, ...] = ()
    # What was last answered on this screen. At a projector, both teams have seen it.
    last_asked: Question | None = None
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
        return self.has_real_dice_now and bool(self.game.rolls) and not self.is_confirming_zero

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


def new_quiz_game(
    rules: Rules, players: Sequence[Player], target: int | None = None, real_dice: bool = False
) -> QuizGame:
    seats = tuple(map(new_seat, players))
    return QuizGame(new_game(rules, len(players)), seats, target, real_dice)


def play(quiz: QuizGame, move: Move) -> tuple[QuizGame, Attempt | None]:
    """The quiz after `move` and the answer to log, or raise why the move is not allowed."""
    match move:
        case _ if quiz.is_over:
            raise IllegalMoveError("error.game_over")
        case Roll() if quiz.may_roll:
            return replace(quiz, game=roll(quiz.game, move)), None
        case Correct(dice) if quiz.may_correct:
            return _mend(quiz, dice), None
        case Announce(box, points) if quiz.player.robot and quiz.game.rolls and not quiz.asking:
            return _ask_to_check(quiz, quiz.game.rules.box(box), points), None
        case Skip() if quiz.asking and quiz.player.is_guest:
            return _skip(quiz), None
        case Choose(box) if quiz.may_choose:
            return _ask_points(quiz, quiz.game.rules.box(box)), None
        case Back() if quiz.may_go_back:
            quiz = replace(quiz, chosen=None, may_go_back=False)
            return replace(quiz, asking=None, waiting=()), None
        case Answer(typed) if quiz.asking:
            return _check(quiz, quiz.asking, typed)
        case Help() if quiz.asking:
            return replace(quiz, asking=more_help(quiz.asking), may_go_back=False), None
        case CrossOut() if quiz.is_confirming_zero:
            return _write(quiz), None
        case GiveUp():
            return replace(quiz, given_up=True), None
    raise IllegalMoveError("error.not_now")


def asks_the_same(one: Question, other: Question) -> bool:
    """Whether, after a die is mended, what was typed or shown for one still holds for the other."""
    return (one.box, one.kind, one.answer) == (other.box, other.kind, other.answer)


def without_questions(quiz: QuizGame, count: int) -> QuizGame:
    """Pass over the open question, and those after it up to `count` in all."""
    return _ask(replace(quiz, asking=None, waiting=()), quiz.waiting[count - 1 :])


def shown_totals(quiz: QuizGame, seat: int) -> Totals:
    sheet, switches = quiz.game.sheets[seat], quiz.seats[seat].player.switches
    open_questions = (quiz.asking.question, *quiz.waiting) if quiz.asking else ()
    due = {question.kind for question in open_questions if seat == quiz.active}
    if not quiz.seats[seat].began_final_addition:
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


def _ask_points(quiz: QuizGame, box: Box) -> QuizGame:
    if box.id in quiz.sheet.written:
        raise IllegalMoveError("error.box_written")
    counterpart, asked = quiz.sheet.counterpart_points(box), quiz.seats[quiz.answerer]
    last = asked.pacing.last_asked if asked.pacing else quiz.last_asked
    *steps, points = box_questions(asked.player.switches, box, quiz.game.dice, counterpart, last)
    steps = [step for step in steps if step.calculation not in quiz.steps_done]
    questions = [*steps, points]
    if quiz.sheet.next_counts_triple:
        year = asked.player.pace.year if asked.player.pace else CP
        before = replace(points, prompt=say("prompt.before_tripling", box=box_name(box)))
        questions = [*steps, before, *tripling(points.answer, asked.player.switches, year)]
    quiz = _ask(replace(quiz, chosen=box), questions)
    assert quiz.asking
    return replace(quiz, may_go_back=not quiz.asking.help)


def _mend(quiz: QuizGame, dice: Dice) -> QuizGame:
    game = roll(replace(quiz.game, rolls=()), Roll(dice))
    if not quiz.chosen or not quiz.asking:
        return replace(quiz, game=game)
    return _ask_points(replace(quiz, game=game, seen=(quiz.asking, *quiz.seen)), quiz.chosen)


def _ask_to_check(quiz: QuizGame, box: Box, claimed: int) -> QuizGame:
    quiz = _ask_points(quiz, box)
    assert quiz.asking
    questions = robot_questions((quiz.asking.question, *quiz.waiting), box, claimed)
    return _ask(replace(quiz, may_go_back=False), questions)


def _skip(quiz: QuizGame) -> QuizGame:
    """Leave out the rest of this turn's questions, or of this final addition."""
    quiz = replace(quiz, asking=None, waiting=())
    return _write(quiz, asks_more=False) if quiz.chosen else _ask(quiz, ())


def _check(quiz: QuizGame, asking: Asking, typed: int) -> tuple[QuizGame, Attempt]:
    still_asking, attempt = answer(asking, typed)
    quiz = replace(quiz, asking=still_asking, may_go_back=False)
    if still_asking:
        return quiz, attempt
    quiz = _with_seat(quiz, _remember(quiz, attempt), quiz.answerer)
    quiz = replace(quiz, last_asked=attempt.question)
    if attempt.question.kind is Kind.STEP:
        quiz = replace(quiz, steps_done=(*quiz.steps_done, attempt.question.calculation))
    if quiz.waiting or not quiz.chosen:
        return _ask(quiz, quiz.waiting), attempt
    may_reconsider = not quiz.offered_another_box and not quiz.player.robot
    if typed == 0 and may_reconsider and _some_box_scores(quiz.game):
        return replace(quiz, may_go_back=True, offered_another_box=True), attempt
    return _write(quiz), attempt


def _remember(quiz: QuizGame, attempt: Attempt) -> Seat:
    is_about_to_write = bool(quiz.chosen) and not quiz.player.robot
    due = len(quiz.game.sheets[quiz.answerer].written) + 1 + is_about_to_write
    return after_answer(quiz.seats[quiz.answerer], attempt, due)


def _some_box_scores(game: Game) -> bool:
    return any(game.sheet.would_score(box, game.dice) for box in game.sheet.empty_boxes)


def _write(quiz: QuizGame, asks_more: bool = True) -> QuizGame:
    assert quiz.chosen
    game = write(quiz.game, quiz.chosen)
    rival = game.sheets[quiz.active - 1] if len(game.sheets) > 1 else None
    questions, seat = after_turn(quiz.seat, game.sheets[quiz.active], game.turns[-1], rival)
    quiz = replace(
        quiz,
        game=game,
        chosen=None,
        may_go_back=False,
        seen=(),
        steps_done=(),
        offered_another_box=False,
    )
    return _ask(_with_seat(quiz, seat, quiz.active), questions if asks_more else ())


def _ask(quiz: QuizGame, questions: Sequence[Question]) -> QuizGame:
    """Open the first of the questions or, with none, go on to the next turn or final addition."""
    if questions:
        first, *rest = questions
        seen = next((one for one in quiz.seen if asks_the_same(one.question, first)), Asking(first))
        return replace(quiz, asking=replace(seen, question=first), waiting=tuple(rest))
    if not quiz.game.is_over:
        return replace(quiz, active=quiz.game.seat)
    for active, seat in enumerate(quiz.seats):
        if not seat.began_final_addition:
            quiz = _with_seat(
                replace(quiz, active=active), replace(seat, began_final_addition=True), active
            )
            return _ask(quiz, final_questions(seat, quiz.sheet, quiz.target, _best_rival(quiz)))
    return quiz


def _best_rival(quiz: QuizGame) -> int | None:
    """Among the totals in view. A later player's own may still be theirs to add up."""
    others = (seat for seat in range(len(quiz.seats)) if seat != quiz.active)
    return max(filter(None, (shown_totals(quiz, seat).total for seat in others)), default=None)


def _with_seat(quiz: QuizGame, seat: Seat, place: int) -> QuizGame:
    seats = (*quiz.seats[:place], seat, *quiz.seats[place + 1 :])
    return replace(quiz, seats=seats)
