"""A filled score sheet whose sums are left to do."""

from collections.abc import Iterator

from exercises.messages import say
from exercises.questions import follow_ups
from exercises.questions.calculations import add
from exercises.questions.levels import Switch
from exercises.questions.question import Form, Kind, Question
from exercises.randomness import Stream
from exercises.worksheets.hands import hand_for, with_count
from exercises.worksheets.items import Item, SheetToFinish
from exercises.worksheets.recipe import Recipe
from exercises.yams.rules import Box, Figure
from exercises.yams.scoring import Sheet

_LONGEST_SECTION_ON_HALF_A_PAGE = 8


def sheets_to_finish(recipe: Recipe, stream: Stream, count: int) -> list[Item]:
    """The second sheet of a page has larger numbers, and usually wins the bonus."""
    if max(len(recipe.rules.upper), len(recipe.rules.lower)) > _LONGEST_SECTION_ON_HALF_A_PAGE:
        count = 1
    is_young = Switch.STEP_SUMS in recipe.switches
    counts = ([1, 1, 2], [1, 2, 3]) if is_young else ([1, 2, 2, 3], [3, 3, 4])
    return [_to_finish(_filled(recipe, stream, counts[number]), recipe) for number in range(count)]


def _filled(recipe: Recipe, stream: Stream, counts: list[int]) -> Sheet:
    sheet = Sheet(recipe.rules)
    for box in recipe.rules.boxes:
        if box.is_upper:
            sheet = sheet.with_hand(
                box, with_count(box.face, stream.choice(counts), recipe, stream)
            )
        elif (
            box.figure is not Figure.ANY
            and sheet.lower
            and stream.between(1, 10) <= max(box.size, 2)
        ):
            sheet = Sheet(recipe.rules, {**sheet.written, box.id: 0})
        else:
            sheet = sheet.with_hand(box, hand_for(box, recipe, stream))
    return sheet


def _to_finish(sheet: Sheet, recipe: Recipe) -> SheetToFinish:
    rules, in_columns = sheet.rules, follow_ups.adds_lower_at_the_end(recipe.switches)
    subtotals = (
        *_section(sheet, rules.upper, Kind.UPPER_TOTAL, in_columns),
        *_section(sheet, rules.lower, Kind.LOWER_TOTAL, in_columns),
    )
    bonus = (
        follow_ups.about_the_bonus(sheet, rules.bonus, frozenset({Switch.BONUS}))
        if rules.bonus
        else ()
    )
    parts = [sheet.upper] * bool(rules.upper) + [sheet.bonus] * bool(rules.bonus)
    total = add(*parts, *[sheet.lower] * bool(rules.lower))
    return SheetToFinish(
        sheet,
        subtotals,
        tuple(bonus),
        Question(Kind.TOTAL, total, say("prompt.total"), Form.COLUMNS),
    )


def _section(
    sheet: Sheet, boxes: tuple[Box, ...], kind: Kind, in_columns: bool
) -> Iterator[tuple[Box | None, Question]]:
    points, prompt = list(sheet.points_in(boxes)), say("prompt.in_columns")
    if in_columns and len(points) > 1:
        yield None, Question(kind, add(*points), prompt, Form.COLUMNS)
        return
    for done in range(1, len(boxes)):
        yield boxes[done], Question(kind, add(sum(points[:done]), points[done]), prompt)
