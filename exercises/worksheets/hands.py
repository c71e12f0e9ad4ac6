"""Hands made for a purpose: figures appear often, and some only nearly."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice, repeat

from exercises.questions.calculations import Operation
from exercises.questions.levels import CM, Switch
from exercises.questions.question import Question, box_question
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.tutor.facts import Fact
from exercises.worksheets.aims import FIGURES, Aim
from exercises.worksheets.recipe import Recipe
from exercises.yams.dice import HAND_SIZE, Dice
from exercises.yams.rules import Box, Count, Rules
from exercises.yams.scoring import all_hands, score

_ABOUT_SUMS = (
    "mental_sums",
    "addition_facts",
    "matching_only",
    "die_left_out",
    "die_counted_twice",
)
_ABOUT_PRODUCTS = (
    "multiplication_facts",
    "count_or_face",
    "added_instead",
    "table_neighbour",
    "summed_all_dice",
)
_ABOUT_FIGURES = (
    "rules",
    "figure_not_there",
    "figure_missed",
    "summed_fixed_box",
    "forgot_extra_points",
)
_LARGEST_FIRST_SUM = 20
# After this many hands, a rule set too small to fill a page gives what it has.
_PATIENCE = 400
_TRIES_FOR_SIZE = 30
_SMALLEST_AT_CM = 15

Hand = tuple[Box, Dice]


@lru_cache(maxsize=256)
def scoring_hands(box: Box, faces: tuple[int, ...]) -> list[Dice]:
    return [hand for hand in all_hands(faces) if score(box, hand)]


def hand_for(box: Box, recipe: Recipe, stream: Stream) -> Dice:
    """One that scores, within the level's numbers where the box allows."""
    if box.is_upper:
        return with_count(box.face, stream.choice([1, 2, 2, 3, 3, 3, 4, 4, 5]), recipe, stream)
    hands = scoring_hands(box, recipe.rules.faces)
    if Switch.STEP_SUMS in recipe.switches and box.count is not Count.NONE:
        hands = [hand for hand in hands if sum(hand) <= _LARGEST_FIRST_SUM] or hands
    return tuple(stream.shuffled(stream.choice(hands)))


def with_count(face: int, how_many: int, recipe: Recipe, stream: Stream) -> Dice:
    others = [other for other in recipe.rules.faces if other != face]
    dice = [face] * how_many + [stream.choice(others) for _ in range(HAND_SIZE - how_many)]
    return tuple(stream.shuffled(dice))


def hand_questions(recipe: Recipe, stream: Stream, with_zeros: bool = True) -> Iterator[Question]:
    """Different hands in boxes: those that the aims call for, between the usual ones."""
    seen: set[object] = set()
    usual = _usual(recipe, stream, with_zeros)
    for number in range(_PATIENCE):
        aims = recipe.aims
        aim = aims[number % len(aims)] if aims and number % 5 < 3 else ""
        figure = _about_a_figure(recipe, stream, not number) if FIGURES in aims else None
        box, dice = figure or _aimed(aim, recipe, stream) or next(usual)
        question = box_question(box, dice, recipe.switches)
        hand = tuple(sorted(dice))
        # Two hands with three fours are one item, unless the page cannot be filled otherwise.
        traits = {(box.id, hand), hand, (box.id, question.answer)}
        if (box.id, hand) not in seen and (number > _PATIENCE // 2 or not traits & seen):
            seen |= traits
            yield question


def _figures(rules: Rules) -> list[Box]:
    hands = len(all_hands(rules.faces))
    return [box for box in rules.lower if 0 < len(scoring_hands(box, rules.faces)) < hands]


def _about_a_figure(recipe: Recipe, stream: Stream, is_first: bool) -> Hand | None:
    """Seeing whether the figure is there is the whole question, but for one sum as an example."""
    if not (boxes := _figures(recipe.rules) or recipe.rules.upper):
        return None
    if (box := stream.choice(boxes)).is_upper:
        # With no figure in the game, the rule is which dice count.
        return box, with_count(box.face, stream.between(0, 1), recipe, stream)
    scores = is_first or (box.count is Count.NONE and stream.fraction() < 0.6)
    return box, (hand_for if scores else _near_miss)(box, recipe, stream)


def _usual(recipe: Recipe, stream: Stream, with_zeros: bool) -> Iterator[Hand]:
    rules = recipe.rules
    figures = _figures(rules)
    upper, lower = (
        _in_turn(rules.upper or rules.lower, stream),
        _in_turn(rules.lower or rules.upper, stream),
    )
    for number in count():
        if with_zeros and number % 5 == 3:
            box = stream.choice(figures or rules.upper or rules.lower)
            yield box, _near_miss(box, recipe, stream)
        else:
            is_lower = number % 10 in ((1, 4, 6) if figures else (1, 6))
            yield _of_the_levels_size(lower if is_lower else upper, recipe, stream)


def _of_the_levels_size(boxes: Iterator[Box], recipe: Recipe, stream: Stream) -> Hand:
    """Five dice seldom make work for the fourth year, which gets their larger hands."""
    is_fourth_year = recipe.level.number >= CM
    for box in islice(boxes, _TRIES_FOR_SIZE):
        dice = hand_for(box, recipe, stream)
        made = box_question(box, dice, recipe.switches).calculation
        is_small = is_fourth_year and made.answer < _SMALLEST_AT_CM and recipe.is_beneath(made)
        if made.operation is Operation.RULE or not (
            is_small or recipe.is_beneath(made, years_behind=is_fourth_year)
        ):
            break
    return box, dice


def _in_turn(boxes: tuple[Box, ...], stream: Stream) -> Iterator[Box]:
    while True:
        yield from stream.shuffled(boxes)


def _near_miss(box: Box, recipe: Recipe, stream: Stream) -> Dice:
    """One die away from scoring."""
    if box.is_upper:
        return with_count(box.face, 0, recipe, stream)
    for _ in range(50):
        dice = list(hand_for(box, recipe, stream))
        dice[stream.between(0, HAND_SIZE - 1)] = stream.choice(recipe.rules.faces)
        if not score(box, tuple(dice)):
            break
    return tuple(dice)


def _aimed(aim: Aim, recipe: Recipe, stream: Stream) -> Hand | None:
    """A hand that works on the aim, if five dice of these rules can."""
    rules = recipe.rules
    by_face = {box.face: box for box in rules.upper}
    sums = [box for box in rules.lower if box.count is Count.ALL]
    boxes: list[Box] = []
    if isinstance(aim, Fact) and aim.skill is Skill.MULTIPLICATION_FACTS:
        pairs = stream.shuffled([aim[1:], aim[:0:-1]])
        for face, how_many in pairs:
            if face in by_face and how_many <= HAND_SIZE:
                return by_face[face], with_count(face, how_many, recipe, stream)
        boxes = [by_face[face] for face in aim[1:] if face in by_face]
    elif isinstance(aim, Fact):
        box = stream.choice(sums) if sums else None
        hands = scoring_hands(box, rules.faces) if box else []
        holding = [
            h for h in hands if aim.small in h and h.count(aim.large) > (aim.small == aim.large)
        ]
        return (box, tuple(stream.shuffled(stream.choice(holding)))) if box and holding else None
    elif aim in _ABOUT_FIGURES and rules.lower:
        box = stream.choice(rules.lower)
        if stream.fraction() < 0.5:
            return box, _near_miss(box, recipe, stream)
        return _of_the_levels_size(repeat(box), recipe, stream)
    elif aim in _ABOUT_PRODUCTS or aim.startswith("table_"):
        boxes = [box for box in rules.upper if aim in (*_ABOUT_PRODUCTS, f"table_{box.face}")]
    elif aim in _ABOUT_SUMS:
        boxes = sums
    if not boxes:
        return None
    return _of_the_levels_size((stream.choice(boxes) for _ in count()), recipe, stream)
