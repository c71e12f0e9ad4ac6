"""Turns: up to three rolls, then one box."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from exercises.messages import IllegalMoveError
from exercises.yams.dice import HAND_SIZE, ROLLS_PER_TURN, Dice, check_hand, fair_roll
from exercises.yams.rules import Box, Rules
from exercises.yams.scoring import Sheet

MAX_PLAYERS = 10


@dataclass(frozen=True)
class Roll:
    """All five faces after a roll, and the places of the dice that were kept for it."""

    dice: Dice
    kept: tuple[int, ...] = ()


@dataclass(frozen=True)
class Turn:
    seat: int
    rolls: tuple[Roll, ...]
    box: Box
    points: int


@dataclass(frozen=True)
class Game:
    rules: Rules
    sheets: tuple[Sheet, ...]
    turns: tuple[Turn, ...] = ()
    rolls: tuple[Roll, ...] = ()

    @property
    def seat(self) -> int:
        return len(self.turns) % len(self.sheets)

    @property
    def round(self) -> int:
        return len(self.turns) // len(self.sheets)

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.seat]

    @property
    def dice(self) -> Dice:
        return self.rolls[-1].dice if self.rolls else ()

    @property
    def is_over(self) -> bool:
        return self.round == len(self.rules.boxes)

    @property
    def rolls_left(self) -> int:
        return 0 if self.is_over else ROLLS_PER_TURN - len(self.rolls)


def new_game(rules: Rules, players: int = 1) -> Game:
    if not 1 <= players <= MAX_PLAYERS:
        raise IllegalMoveError("error.player_count", limit=MAX_PLAYERS)
    return Game(rules, (Sheet(rules),) * players)


def draw(game: Game, seed: str, kept: Collection[int] = ()) -> Roll:
    """The fair roll that the game's seed holds for this player, turn and roll."""
    _check_kept(game, kept)
    moment = (seed, game.seat, game.round, len(game.rolls))
    return Roll(fair_roll(game.rules.faces, moment, game.dice, kept), tuple(sorted(set(kept))))


def roll(game: Game, rolled: Roll) -> Game:
    if not game.rolls_left:
        raise IllegalMoveError("error.no_roll_left")
    check_hand(rolled.dice, game.rules.faces)
    _check_kept(game, rolled.kept)
    if any(rolled.dice[place] != game.dice[place] for place in rolled.kept):
        raise IllegalMoveError("error.bad_keep")
    return replace(game, rolls=(*game.rolls, rolled))


def write(game: Game, box: Box) -> Game:
    """End the turn with what the hand scores in `box`."""
    if not game.rolls:
        raise IllegalMoveError("error.roll_first")
    sheet = game.sheet.with_hand(box, game.dice)
    sheets = (*game.sheets[: game.seat], sheet, *game.sheets[game.seat + 1 :])
    turn = Turn(game.seat, game.rolls, box, sheet.written[box.id])
    return Game(game.rules, sheets, (*game.turns, turn))


def places(game: Game) -> list[int]:
    return ranks([sheet.total for sheet in game.sheets])


def ranks(totals: list[int]) -> list[int]:
    """Each total's place, from 1. Equal totals share one."""
    return [1 + sum(other > total for other in totals) for total in totals]


def beats(total: int, target: int) -> bool:
    return total > target


def _check_kept(game: Game, kept: Collection[int]) -> None:
    if not set(kept) <= set(range(len(game.dice))) or len(set(kept)) == HAND_SIZE:
        raise IllegalMoveError("error.bad_keep")
