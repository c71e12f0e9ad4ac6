"""The usual mistakes of topics. A rule's name goes into answers files, so it never changes."""

from exercises.questions.calculations import Calculation, Operation
from exercises.topics.topic import telling
from exercises.topics.ways import start_and_move, unit_of


def adjusted_wrong_way(calculation: Calculation) -> set[int]:
    """46 + 9 → 57: ten is added, then one more."""
    start, move = start_and_move(calculation)
    return {start + 2 * round(move, -1) - move}


def forgot_to_adjust(calculation: Calculation) -> set[int]:
    """46 + 18 → 66."""
    start, move = start_and_move(calculation)
    return {start + round(move, -1)}


def wrong_place(calculation: Calculation) -> set[int]:
    """34 + 20 → 36; 34 + 2 → 54."""
    start, move = start_and_move(calculation)
    return {start + (move * 10 if move % 10 else move // 10)}


def wrong_operation(calculation: Calculation) -> set[int]:
    """34 + 20 → 14; half of 46 → 92."""
    operation, numbers = calculation
    larger, smaller = max(numbers), min(numbers)
    if operation is Operation.FACTOR:
        return {larger * smaller, larger + smaller, larger - smaller}
    return {larger - smaller} if operation is Operation.SUM else set()


def zeros_miscounted(calculation: Calculation) -> set[int]:
    """40 × 3 → 12, or 1200."""
    return {calculation.answer // 10, calculation.answer * 10}


def part_left_as_is(calculation: Calculation) -> set[int]:
    """13 × 6 → 63, or 28; 35 + 35 → 65; half of 46 → 26, or 43."""
    number = max(calculation.terms)
    rest = number % unit_of(number)
    head = number - rest
    if not head or not rest:
        return set()
    if calculation.operation is Operation.FACTOR:
        return {head // 2 + rest, head + rest // 2}
    times = calculation.answer // number
    return {head * times + rest, head + rest * times}


def doubling_missed(calculation: Calculation) -> set[int]:
    """16 × 4 → 32."""
    return {calculation.answer // 2}


def gave_the_whole(calculation: Calculation) -> set[int]:
    """46 + ? = 50 → 50."""
    has_gap = calculation.operation in (Operation.COMPLEMENT, Operation.FACTOR)
    return {calculation.terms[1]} if has_gap else set()


def step_left_out(calculation: Calculation) -> set[int]:
    """23 points, then three fives → 15, or 28."""
    before, face, *_ = calculation.terms
    return {calculation.answer - before, before + face}


def added_for_more(calculation: Calculation) -> set[int]:
    """52 points against 38: how many more? → 90. The other telling says "fewer"."""
    return {sum(calculation.terms)} if telling(calculation) == "a" else set()


def number_from_the_story(calculation: Calculation) -> set[int]:
    """52 points against 38: how many more? → 52, or 38."""
    return set(calculation.terms)


# A story's words explain these better than any rule about its calculation.
MISREADINGS = (step_left_out, added_for_more, number_from_the_story)
