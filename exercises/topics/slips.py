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
    if operation in (Operation.FACTOR, Operation.QUOTIENT):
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


def halving_missed(calculation: Calculation) -> set[int]:
    """46 × 5 → 460."""
    return {calculation.answer * 2}


def ten_times_left_out(calculation: Calculation) -> set[int]:
    """6 × ? = 84 → 4: only the sixes in 24 are counted."""
    return {calculation.answer - 10}


def zeros_left_out(calculation: Calculation) -> set[int]:
    """300,000 + 4,000 + 50 → 345, or 30,450: an empty place gets no zero."""
    digits = str(calculation.answer)
    if len(calculation.terms) == 2 or "0" not in digits:
        return set()
    one_less = {digits[:at] + digits[at + 1 :] for at, digit in enumerate(digits) if digit == "0"}
    return set(map(int, {digits.replace("0", ""), *one_less}))


def wrong_rank(calculation: Calculation) -> set[int]:
    """45,300 + 2,000 → 45,500, or 65,300."""
    if len(calculation.terms) > 2 or calculation.operation is Operation.COMPLEMENT:
        return set()
    start, move = start_and_move(calculation)
    return {start + move * 10, start + move // 10}


def ten_too_many(calculation: Calculation) -> set[int]:
    """64,000 + ? = 100,000 → 46,000: each digit is made up to ten."""
    is_gap = calculation.operation is Operation.COMPLEMENT
    return {calculation.answer + 10_000} if is_gap else set()


def gave_the_whole(calculation: Calculation) -> set[int]:
    """46 + ? = 50 → 50."""
    has_gap = calculation.operation in (Operation.COMPLEMENT, Operation.FACTOR)
    return {calculation.terms[1]} if has_gap else set()


def step_left_out(calculation: Calculation) -> set[int]:
    """23 points, then three fives → 15, or 28."""
    before, face, *_ = calculation.terms
    if calculation.operation is Operation.DIFFERENCE:
        return {before - calculation.answer, before - face}
    return {calculation.answer - before, before + face}


def added_for_more(calculation: Calculation) -> set[int]:
    """52 points against 38: how many more? → 90. The other telling says "fewer"."""
    return {sum(calculation.terms)} if telling(calculation) == "a" else set()


def number_from_the_story(calculation: Calculation) -> set[int]:
    """52 points against 38: how many more? → 52, or 38."""
    return set(calculation.terms)


# A story's words, or a procedure's steps, explain these better than any general rule.
MOST_TELLING = (ten_times_left_out, step_left_out, added_for_more, number_from_the_story)
