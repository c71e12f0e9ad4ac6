"""Where each written method puts its digits."""

from exercises.questions.calculations import Calculation, Operation, columns
from exercises.questions.column_steps import (
    digit_at,
    multiplyings,
    sharings,
    takings,
    written_factors,
)
from exercises.questions.layouts.grid import Cell, Grid, Role, Rule
from exercises.questions.notation import Notation


def lay_out(calculation: Calculation, notation: Notation, ten_to_both: bool = False) -> Grid:
    grid, terms = Grid(), calculation.terms
    match calculation.operation:
        case Operation.SUM:
            squares = len(str(len(terms) * (10 ** len(str(max(terms))) - 1)))
            _addition(grid, terms, notation, squares)
        case Operation.DIFFERENCE:
            _subtraction(grid, terms[0], terms[1], ten_to_both)
        case Operation.PRODUCT:
            _multiplication(grid, *written_factors(terms), notation)
        case Operation.QUOTIENT:
            _division(grid, terms[0], terms[1], notation)
        case _:
            raise ValueError(f"{calculation.equation()} has no written method")
    return grid


def _carried(terms: tuple[int, ...], squares: int) -> list[int]:
    carried = [0, *(column.total // 10 for column in columns(terms))]
    return (carried + [0] * squares)[:squares]


def _addition(grid: Grid, terms: tuple[int, ...], notation: Notation, squares: int) -> None:
    is_above, units = notation.carries == "above", squares - 1
    for index, term in enumerate(terms):
        if index:
            grid.sign(is_above + index, 0, "+")
        grid.number(is_above + index, units, Role.GIVEN, term)
    grid.carries(0 if is_above else len(terms), units, _carried(terms, squares))
    grid.rules.append(Rule(len(terms) + 1, 0, squares))
    grid.number(len(terms) + 1, units, Role.ANSWER, sum(terms), squares)


def _subtraction(grid: Grid, larger: int, smaller: int, ten_to_both: bool) -> None:
    """A broken ten rewrites the top digits. Ten to both is a 10 above, and a 1 below the next."""
    found = takings(larger, smaller)
    units = len(found)
    grid.number(1, units, Role.GIVEN, larger)
    grid.sign(2, 0, "−")
    grid.number(2, units, Role.GIVEN, smaller)
    if ten_to_both:
        grid.carries(3, units, [column.owed for column in found])
    for place, column in enumerate(found):
        size = 1 if place == units - 1 else 2
        if not ten_to_both:
            top, _ = column.as_worked(ten_to_both)
            text = "" if top == column.top else str(top)
            grid.cells.append(Cell(0, units - place, Role.CARRY, text, place, size, strikes=True))
        elif size == 2:
            text = "10" if column.borrows else ""
            grid.cells.append(Cell(0, units - place, Role.CARRY, text, place, size))
    row = grid.rows
    grid.rules.append(Rule(row, 0, units + 1))
    grid.number(row, units, Role.ANSWER, larger - smaller, units)


def _multiplication(grid: Grid, number: int, multiplier: int, notation: Notation) -> None:
    """Each digit of the multiplier has a row of carries, the first one nearest to the number."""
    length, count = len(str(number)), len(str(multiplier))
    units, places = length + count, list(range(count))
    if notation.multiplication == "line":
        places.reverse()
        grid.number(0, length - 1, Role.GIVEN, number)
        grid.sign(0, length, notation.times)
        grid.number(0, units, Role.GIVEN, multiplier)
        carry_rows, carry_units = range(1, count + 1), length - 1
    else:
        grid.number(count, units, Role.GIVEN, number)
        grid.sign(count + 1, 0, notation.times)
        grid.number(count + 1, units, Role.GIVEN, multiplier)
        carry_rows, carry_units = range(count - 1, -1, -1), units
    for row, place in zip(carry_rows, places, strict=True):
        found = multiplyings(number, digit_at(multiplier, place))
        grid.carries(row, carry_units, [column.carried for column in found])
    grid.rules.append(Rule(grid.rows, 0, units + 1))
    if count > 1:
        partials = [number * digit_at(multiplier, at) * 10**at for at in range(count)]
        top, is_above = grid.rows, notation.carries == "above"
        for index, place in enumerate(places):
            row = top + is_above + index
            if index:
                grid.sign(row, 0, "+")
            grid.number(row, units, Role.WORKING, partials[place], units)
        grid.carries(top if is_above else top + count, units, _carried(tuple(partials), units))
        grid.rules.append(Rule(grid.rows, 0, units + 1))
    grid.number(grid.rows, units, Role.ANSWER, number * multiplier, units)


def _division(grid: Grid, dividend: int, divisor: int, notation: Notation) -> None:
    """There is room for as many steps as the dividend has digits."""
    length, width = len(str(dividend)), len(str(divisor))
    steps, is_bracket = sharings(dividend, divisor), notation.division == "bracket"
    top, left = (1, width + 1) if is_bracket else (0, 1)
    end = left + length
    grid.from_the_units = False
    grid.number(top, end - 1, Role.GIVEN, dividend)
    if is_bracket:
        grid.number(1, width, Role.GIVEN, divisor)
        grid.rules += [Rule(1, left, length), Rule(1, left, 1, is_upright=True)]
        row, start = 0, left
    elif notation.division == "line":
        grid.sign(0, end, notation.divided_by)
        grid.number(0, end + width, Role.GIVEN, divisor)
        grid.sign(0, end + width + 1, "=")
        row, start = 0, end + width + 2
    else:
        grid.number(0, end + width - 1, Role.GIVEN, divisor)
        grid.rules += [Rule(1, end, length), Rule(0, end, 2 * length + 1, is_upright=True)]
        row, start = 1, end
    skipped = length - len(steps) if is_bracket else 0
    quotient = dict(enumerate(steps, skipped))
    answer = [
        Cell(row, start + at, Role.ANSWER, str(step.digit), step.place)
        if (step := quotient.get(at))
        else Cell(row, start + at, Role.ANSWER, "")
        for at in range(length)
    ]
    grid.cells += answer

    def line(row: int, first: int, last: int, text: str, units: int) -> None:
        written = dict(enumerate(text, units + 1 - len(text)))
        for column in range(first, min(last + 1, end)):
            grid.cells.append(Cell(row, column, Role.WORKING, written.get(column, "")))
            if column in written:
                grid.order.append(grid.cells[-1])

    for index in range(length):
        taken, rest, units, brought = "", "", 0, ""
        if index < len(steps):
            step = steps[index]
            grid.order.append(answer[skipped + index])
            brought = str(dividend // 10 ** (step.place - 1) % 10) if step.place else ""
            taken, rest, units = str(step.taken), f"{step.left}{brought}", end - 1 - step.place
        below, at = top + 1 + 2 * index, left + index
        first, last = max(left, at - width), min(at + width, end - 1)
        grid.sign(below, first - 1, "−")
        line(below, first, last, taken, units)
        grid.rules.append(Rule(below + 1, first, last + 1 - first))
        line(below + 1, max(left, at - width + 1), last + 1, rest, units + len(brought))
    if notation.division != "potence":
        grid.sign(0, start + length, "r" if is_bracket else "R")
        grid.number(0, start + length + width, Role.WORKING, dividend % divisor, width)
