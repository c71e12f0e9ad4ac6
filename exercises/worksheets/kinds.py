"""One function for each kind of sheet, from a recipe to its items."""

from collections.abc import Callable, Iterator
from itertools import islice

from exercises.play.fluency import CHECKS
from exercises.play.practice import practice_question
from exercises.questions.calculations import Calculation, Operation, add, multiply
from exercises.questions.levels import Switch
from exercises.questions.question import Form, Question, box_question, drill_question
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS
from exercises.tutor.diagnosis import predicted_answers
from exercises.tutor.drills import make_up
from exercises.tutor.facts import TABLES, Fact
from exercises.worksheets.aims import MISTAKE_AIMS
from exercises.worksheets.drills import drill, exercises
from exercises.worksheets.hands import hand_questions
from exercises.worksheets.items import BestBox, Item, MissingDie, Plain, ToCheck, effort
from exercises.worksheets.recipe import DRILL, FLUENCY, FOR_PLAYING, Recipe
from exercises.worksheets.totals import sheets_to_finish
from exercises.yams.dice import HAND_SIZE
from exercises.yams.scoring import score

_DULL_MISTAKES = ("off_by_one", "off_by_ten", "digits_swapped", "written_as_said")


def hands(recipe: Recipe, stream: Stream, count: int) -> list[Item]:
    items = sorted(map(Plain, islice(hand_questions(recipe, stream), count)), key=effort)
    # The example is the easiest real calculation that the child is not meant to practise.
    aimed = {aim.calculation.answer for aim in recipe.aims if isinstance(aim, Fact)}

    def unfitness(item: Plain) -> tuple[bool, bool]:
        calculation = item.question.calculation
        is_trivial = calculation.operation is Operation.RULE or min(calculation.terms) < 2
        return is_trivial, item.question.answer in aimed

    example = min(items, key=unfitness)
    return [Plain(example.question, True), *(item for item in items if item is not example)]


def best_box(recipe: Recipe, stream: Stream, count: int) -> list[Item]:
    size = 2 if Switch.STEP_SUMS in recipe.switches else 3

    def items() -> Iterator[Item]:
        for first in hand_questions(recipe, stream, with_zeros=False):
            boxes = stream.shuffled(box for box in recipe.rules.boxes if box != first.box)
            others = [box_question(box, first.dice, recipe.switches) for box in boxes]
            # A box that takes any hand would nearly always win, so it is rarely offered.
            offers_sums = stream.fraction() < 0.25
            options = {first.answer: first}
            for other in sorted(
                others, key=lambda o: (not o.answer, not offers_sums and o.answer == sum(o.dice))
            ):
                if len(options) < size:
                    options.setdefault(other.answer, other)
            if len(options.keys() - {0}) > 1:
                yield BestBox(tuple(stream.shuffled(options.values())))

    return sorted(islice(items(), count), key=effort)


def missing_die(recipe: Recipe, stream: Stream, count: int) -> list[Item]:
    def solutions(question: Question, place: int) -> int:
        assert question.box
        dice = question.dice
        tried = ((*dice[:place], face, *dice[place + 1 :]) for face in recipe.rules.faces)
        return sum(score(question.box, hand) == question.answer for hand in tried)

    def items() -> Iterator[Item]:
        upper = 0
        for question in hand_questions(recipe, stream, with_zeros=False):
            # In an upper box the hidden die can only be that face: a few of those are enough.
            upper += bool(question.lit)
            places = [
                at for at in stream.shuffled(range(HAND_SIZE)) if solutions(question, at) == 1
            ]
            if places and (not question.lit or upper <= count // 3 or not recipe.rules.lower):
                yield MissingDie(question, places[0])

    return sorted(islice(items(), count), key=effort)


def find_the_mistake(recipe: Recipe, stream: Stream, count: int) -> list[Item]:
    sums = count // 5 if Switch.COLUMNS in recipe.switches else 0
    additions: dict[Calculation, Question] = {}
    while len(additions) < sums:
        addition = make_up(Skill.COLUMN_ADDITION, recipe.level, stream)
        if not recipe.is_beneath(addition):
            additions[addition] = drill_question(addition, Form.COLUMNS)
    questions = [*additions.values(), *islice(hand_questions(recipe, stream), count - sums)]
    items: list[Item] = []
    planted: list[str] = []

    def preference(prediction: tuple[int, str]) -> tuple[bool, bool, int]:
        return (
            prediction[1] not in recipe.aims,
            prediction[1] in _DULL_MISTAKES,
            planted.count(prediction[1]),
        )

    for number, question in enumerate(questions):
        told = [
            s for s in predicted_answers(question).items() if s[1] in MISTAKE_AIMS and s[0] < 10_000
        ]
        if told and (number == 0 or stream.fraction() < 0.4) and len(planted) < count // 2:
            written, mistake = min(stream.shuffled(told), key=preference)
            planted.append(mistake)
            items.append(ToCheck(question, written, mistake))
        else:
            items.append(ToCheck(question, question.answer, None))
    return sorted(items, key=lambda item: (item.question.form is Form.COLUMNS, effort(item)))


def facts(recipe: Recipe, stream: Stream, count: int) -> list[Item]:
    """Before the × sign, a group is a repeated addition of up to five dice."""
    aimed = [aim for aim in recipe.aims if isinstance(aim, Fact)]
    named = [table for table in TABLES if f"table_{table}" in recipe.aims]
    usual = (
        [table for table in recipe.level.tables if table > 1] if recipe.times_sign else [2, 3, 4, 5]
    )
    counts = TABLES[1:] if recipe.times_sign else range(2, HAND_SIZE + 1)

    def group(face: int, how_many: int) -> Calculation:
        return (
            multiply(face, how_many)
            if recipe.times_sign or how_many == 1
            else add(*[face] * how_many)
        )

    def asked(fact: Fact, first: int, second: int) -> Calculation:
        return add(first, second) if fact.skill is Skill.ADDITION_FACTS else group(first, second)

    wanted = [asked(fact, *pair) for fact in aimed for pair in (fact[:0:-1], fact[1:])]
    if "addition_facts" in recipe.aims:
        wanted += stream.shuffled(add(a, b) for a in range(3, 10) for b in range(3, a + 1))[:count]
    for tables in (named, usual):
        groups = stream.shuffled(group(table, how_many) for table in tables for how_many in counts)
        wanted += [one for one in groups if tables is named or not recipe.is_beneath(one)]
    calculations = list(dict.fromkeys(wanted))[:count]
    return sorted((Plain(practice_question(c, recipe.switches)) for c in calculations), key=effort)


def fluency(recipe: Recipe, stream: Stream, _: int) -> list[Item]:
    """As many in large print: every check is equally hard."""
    check = CHECKS[recipe.topic]
    calculations = check.calculations(recipe.level.id, stream, check.on_paper)
    return exercises(calculations, recipe)


# Each kind's function, and how many items a page holds in usual and in large print.
_MAKERS: dict[str, tuple[Callable[[Recipe, Stream, int], list[Item]], int, int]] = {
    "hands": (hands, 10, 5),
    "best-box": (best_box, 6, 3),
    "totals": (sheets_to_finish, 2, 1),
    "missing-die": (missing_die, 10, 5),
    "find-the-mistake": (find_the_mistake, 10, 5),
    "facts": (facts, 12, 6),
    DRILL: (drill, 20, 10),
    FLUENCY: (fluency, 0, 0),
}


def has_items(kind: str) -> bool:
    return kind not in FOR_PLAYING


def topic_practised(recipe: Recipe) -> str:
    """The topic of the assigned work that the sheet counts toward."""
    first = recipe.topic or next(iter(recipe.aims), MIXED)
    return str(first) if recipe.topic or first in TOPICS else MIXED


def items_of(recipe: Recipe) -> list[Item]:
    if not has_items(recipe.kind):
        return []
    make, usual, large = _MAKERS[recipe.kind]
    stream = Stream("worksheet", recipe.level.edition, recipe.kind, recipe.seed)
    return make(recipe, stream, large if recipe.large_print else usual)
