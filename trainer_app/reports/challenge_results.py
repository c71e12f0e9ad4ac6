"""A challenge's totals and choices. It reads no answers file, so it can show no mistake."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from exercises.messages import YamsError
from exercises.yams.dice import Dice
from exercises.yams.game import Turn, ranks
from exercises.yams.rules import Box
from trainer_app.records.games.finished_games import FinishedGame, goes_at, read_turns
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.school.challenges import Challenge, further_goes
from trainer_app.records.storage.folder import Folder


class Standing(StrEnum):
    """Where a pupil is with a challenge."""

    PLAYING = "playing"
    WAITING = "waiting"
    STOPPED = "stopped"
    MISSED = "missed"
    NOT_IN = "not_in"
    FINISHED = "finished"

    @property
    def has_a_go(self) -> bool:
        return self in (Standing.PLAYING, Standing.WAITING)


@dataclass(frozen=True)
class Result:
    pupil: str
    place: int
    total: int
    turns: list[Turn]
    # From 1. At a later go, the pupil had seen some of the dice before.
    go: int


def counted_goes(folder: Folder, challenge: Challenge, pupil_id: str) -> dict[int, FinishedGame]:
    """By their number: the pupil's first go, and the first after each one that the teacher gave.

    A go dated before its challenge comes from a wrong clock, and is not taken for the first.
    """
    goes = sorted(
        goes_at(folder, pupil_id, challenge.id), key=lambda go: go.id[1:] < challenge.id[1:]
    )
    firsts = {
        next((at for at, go in enumerate(goes) if go.id > after), 0)
        for after in further_goes(folder, challenge.id, pupil_id)
    }
    return {at + 1: go for at, go in enumerate(goes) if at in {0, *firsts}}


def has_replayed(folder: Folder, challenge: Challenge, pupil_id: str) -> bool:
    """Whether the pupil has played a go that nobody gave them, on another device."""
    counted = counted_goes(folder, challenge, pupil_id)
    return len(counted) < len(goes_at(folder, pupil_id, challenge.id))


def results_of(folder: Folder, challenge: Challenge, pupil_ids: list[str]) -> list[Result]:
    """Each pupil's last finished go among those that count, the highest total first."""
    last_finished = {
        pupil: (go, game)
        for pupil in pupil_ids
        for go, game in counted_goes(folder, challenge, pupil).items()
        if game.is_complete
    }
    places = ranks([game.total for _, game in last_finished.values()])
    found = (
        Result(pupil, place, game.total, read_turns(folder, pupil, game.id)[1], go)
        for (pupil, (go, game)), place in zip(last_finished.items(), places, strict=True)
    )
    return sorted(found, key=lambda result: result.place)


def standing_of(games: OpenGames, challenge: Challenge, pupil_id: str) -> Standing:
    with suppress(YamsError):  # A damaged game is no longer in play.
        if any(journal.setup.challenge == challenge.id for journal in games.of(pupil_id)):
            return Standing.PLAYING
    if pupil_id in challenge.waiting:
        return Standing.WAITING
    if goes := counted_goes(games.folder, challenge, pupil_id).values():
        return Standing.FINISHED if any(go.is_complete for go in goes) else Standing.STOPPED
    return Standing.MISSED if pupil_id in challenge.pupils else Standing.NOT_IN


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
