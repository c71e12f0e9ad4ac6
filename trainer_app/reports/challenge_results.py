"""A challenge's totals and choices. It reads no answers file, so it can show no mistake."""

from collections import Counter
from dataclasses import dataclass

from exercises.yams.dice import Dice
from exercises.yams.game import Turn, ranks
from exercises.yams.rules import Box
from trainer_app.records.games.finished_games import read_games, read_turns
from trainer_app.records.school.challenges import Challenge
from trainer_app.records.storage.folder import Folder


@dataclass(frozen=True)
class Result:
    pupil: str
    place: int
    total: int
    turns: list[Turn]


def results_of(folder: Folder, challenge: Challenge, pupil_ids: list[str]) -> list[Result]:
    """Of those who have finished, the highest total first."""
    games = {
        pupil: game
        for pupil in pupil_ids
        for game in reversed(read_games(folder, pupil).games)
        if game.challenge == challenge.id and game.is_complete
    }
    places = ranks([game.total for game in games.values()])
    found = (
        Result(pupil, place, game.total, read_turns(folder, pupil, game.id)[1])
        for (pupil, game), place in zip(games.items(), places, strict=True)
    )
    return sorted(found, key=lambda result: result.place)


def choices_from_one_hand(
    results: list[Result], round_index: int
) -> tuple[Dice, list[tuple[Dice | Box, int]]]:
    """A round's first roll, which all shared, and how many kept which dice or wrote at once."""
    turns = [result.turns[round_index] for result in results]
    hand = turns[0].rolls[0].dice
    choices = Counter(
        tuple(sorted(hand[place] for place in turn.rolls[1].kept)) if turn.rolls[1:] else turn.box
        for turn in turns
    )
    return hand, choices.most_common()
