"""Which turns ask one of the sheet's operations, and which follow-ups make room for it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from exercises.play.players import Player
from exercises.questions.calculations import Operation
from exercises.questions.effort import Effort, effort_of
from exercises.questions.levels import CM, FIRST_EDITION, Switch
from exercises.questions.operations import (
    Idea,
    gap_to_rival,
    larger_numbers,
    questions_on,
    written_means,
)
from exercises.questions.pace import Gait, Pace, Pacing
from exercises.questions.question import Form, Kind, Question, is_repeat
from exercises.randomness import Stream
from exercises.topics.catalogue import topics_asked
from exercises.topics.size import last_year_of
from exercises.topics.ways import half_bars
from exercises.yams.game import Turn
from exercises.yams.scoring import Sheet

# These never make room: the bonus, and the facts that the child needs.
_KEPT = (Kind.BONUS, Kind.BONUS_MISSING, Kind.WHAT_IF)
FULL_TURN = 2
# Of every six turns, the third divides. In the fourth year only the sixth has a usual follow-up.
CYCLE, DIVIDING_TURN = 6, 3


def is_fourth_years(question: Question) -> bool:
    return any(topic.since >= CM for topic in topics_asked(question))


def with_operations(
    usual: Sequence[Question],
    player: Player,
    pacing: Pacing,
    sheet: Sheet,
    turn: Turn,
    rival: Sheet | None,
) -> tuple[list[Question], Pacing]:
    """The turn's follow-ups, once the operations have taken the place of some `usual` ones."""
    kept = [one for one in usual if one.kind in _KEPT]
    chosen: list[Question] = []
    others = [one for one in usual if one.kind not in _KEPT]
    room = FULL_TURN - sum(one.kind is Kind.WHAT_IF for one in kept)
    if player.only_replaces:
        room = min(room, len(others))
    for offered in _offers(player, pacing.pace, sheet, turn, rival):
        beside = [pacing.last_asked, *usual, *chosen]
        has_room = len(chosen) < room or (player.idea and not chosen)
        if has_room and (best := _freshest(offered, pacing, beside, sheet)):
            chosen.append(_with_its_picture(best))
    if not chosen:
        return list(usual), pacing
    is_usual_turn = len(sheet.written) % CYCLE == 0 and not (
        kept or player.idea or player.only_replaces
    )
    first = others[: 1 + _is_a_comparison(others)] if is_usual_turn else []
    first = first if all(_is_of_its_size(one, pacing.pace) for one in first) else []
    questions = _without_repeats([*first, *kept, *chosen], pacing.last_asked)
    # A question more in this turn is a spare less in a later one.
    owed = pacing.owed - max(len(questions) - len(usual), 0) * (pacing.pace.year < CM)
    return questions, replace(pacing, owed=owed, operations=(*pacing.operations, *chosen))


def closing_operations(
    player: Player, pace: Pace, sheet: Sheet, rival_total: int | None
) -> list[Question]:
    """After the final addition: the gap to a rival, and one written division."""
    if pace.edition == FIRST_EDITION:
        return []
    switches, questions = player.switches, list[Question]()
    if rival_total and (Switch.TARGET_GAP in switches or player.idea is Idea.GAP):
        questions += gap_to_rival(sheet.total, rival_total, switches)
    if player.ends_with_a_mean and (player.idea or pace.gait is not Gait.STRUGGLING):
        questions += [*written_means(sheet, player.earlier_totals, switches)][:1]
    return questions


def _offers(
    player: Player, pace: Pace, sheet: Sheet, turn: Turn, rival: Sheet | None
) -> Iterator[Iterable[Question]]:
    """The questions to choose one from, for each operation that is due. The stage's is first."""
    switches, number = player.switches, len(sheet.written)
    if player.idea:
        least = min(pace.least_effort, Effort.AT_A_GLANCE)
        ideas = questions_on(player.idea, sheet, turn, switches, rival)
        yield (one for one in ideas if effort_of(one.calculation) >= least)
    if pace.edition == FIRST_EDITION or not sheet.empty_boxes:
        return
    larger = filter(is_fourth_years, larger_numbers(sheet, turn, switches))
    if pace.gait is Gait.STRUGGLING:
        if pace.year >= CM and number % DIVIDING_TURN:
            yield filter(_is_gentle, larger)
        return
    if Switch.DIVISION in switches and number % CYCLE == DIVIDING_TURN and not player.idea:
        counts, shares = (
            [one for one in questions_on(idea, sheet, turn, switches) if _is_of_its_size(one, pace)]
            for idea in (Idea.DICE_COUNT, Idea.SHARING)
        )
        yield (counts or shares) if number < CYCLE else (shares or counts)
    if pace.year >= CM:
        yield larger


def _is_of_its_size(question: Question, pace: Pace) -> bool:
    return last_year_of(question.calculation) >= pace.year - 1


def _is_gentle(question: Question) -> bool:
    """24 × 1,000, 400 × 3 and 40,000 + 500 + 2 need only a small fact and place value."""
    operation, terms = question.calculation
    return question.kind is Kind.TREASURE and (operation is Operation.PRODUCT or len(terms) > 2)


def _freshest(
    offered: Iterable[Question], pacing: Pacing, beside: Sequence[Question | None], sheet: Sheet
) -> Question | None:
    """One that this game has not asked, in the sentence that it has used least."""
    asked = [*pacing.operations, *beside]
    fresh = [one for one in offered if not any(is_repeat(one, other) for other in asked)]
    sentences = [one.prompt.key for one in pacing.operations]
    stream = Stream(len(sheet.written), sheet.total)
    # One of each sentence, so that a sentence with many numbers is no likelier than another.
    shuffled = stream.shuffled({one.prompt.key: one for one in stream.shuffled(fresh)}.values())
    return min(shuffled, key=lambda one: sentences.count(one.prompt.key), default=None)


def _with_its_picture(question: Question) -> Question:
    """A half with no calculation shown is drawn, for a child who cannot read yet."""
    if question.form is not Form.HIDDEN:
        return question
    return replace(question, drawing=half_bars(question.calculation))


def _is_a_comparison(questions: Sequence[Question]) -> bool:
    return [one.kind for one in questions[:2]] == [Kind.OTHER_BOX, Kind.COMPARISON]


def _without_repeats(questions: Sequence[Question], last: Question | None) -> list[Question]:
    before = [last, *questions]
    return [one for one, other in zip(questions, before, strict=False) if not is_repeat(one, other)]
