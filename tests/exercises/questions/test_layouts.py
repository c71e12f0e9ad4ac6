"""Each written method is laid out as in an exercise book, and agrees with plain arithmetic."""

import random
from dataclasses import replace

import pytest

from exercises.questions.calculations import add, divide, multiply, subtract
from exercises.questions.column_steps import takings
from exercises.questions.layouts.grid import Role
from exercises.questions.layouts.methods import lay_out
from trainer_app.content import notation_of


def page(calculation, language, ten_to_both=False):
    """The rows, parted by slashes. A square that stays empty is a dot."""
    grid = lay_out(calculation, notation_of(language), ten_to_both)
    texts = {(cell.row, cell.column): cell.text or "." for cell in grid.cells}
    assert len(texts) == len(grid.cells)
    return "/".join(
        "".join(texts.get((row, column), " ") for column in range(grid.columns)).rstrip()
        for row in range(grid.rows)
    )


@pytest.mark.parametrize(
    ("calculation", "language", "expected"),
    [
        (add(27, 15), "fr", ".1/ 27/+15/.42"),
        (add(27, 15), "de", " 27/+15/.1/.42"),
        (subtract(503, 278), "fr", " 4913/ 503/−278/ 225"),
        (multiply(6, 347), "fr", "  24/  347/×   6/ 2082"),
        (multiply(347, 6), "de", "347·6/24/ 2082"),
        (multiply(347, 26), "fr", "   .1/   24/   347/×   26/ .11./ .2082/+.6940/ .9022"),
        (multiply(347, 26), "de", "347·26/.1/24/ .6940/+.2082/ .11./ .9022"),
        (divide(157, 4), "fr", " 1574/−12 39./ .37/−.36/  .1/ −../   ."),
        (divide(816, 4), "de", " 816:4=204R0/−8./ 01./−.0./  16/ −16/   0"),
        (divide(57, 8), "en", "  .7r1/ 857/ −56/  .1/ −../   ."),
    ],
)
def test_the_page_of_the_exercise_book(calculation, language, expected):
    assert page(calculation, language) == expected


def test_ten_to_both_writes_a_ten_above_and_a_one_below():
    assert page(subtract(503, 278), "fr", True) == "  1010/ 503/−278/ 11/ 225"


def sample(stream):
    number = stream.randint(1000, 9999)
    return [
        add(number, stream.randint(100, 999)),
        subtract(number, stream.randint(100, 999)),
        multiply(number, stream.randint(2, 9)),
        multiply(number, stream.randint(10, 99)),
        divide(number, stream.randint(2, 9)),
    ]


def lines(grid, role):
    rows = {}
    for cell in sorted(grid.cells, key=lambda cell: (cell.row, cell.column)):
        if cell.role is role and cell.text:
            rows[cell.row] = rows.get(cell.row, "") + cell.text
    return {row: int(text) for row, text in rows.items()}


@pytest.mark.parametrize("language", ["fr", "de", "en"])
def test_the_digits_are_right_and_an_empty_grid_gives_none_away(language):
    stream, shapes = random.Random(1), [set() for _ in range(5)]
    for _ in range(100):
        calculations = sample(stream)
        grids = [lay_out(each, notation_of(language)) for each in calculations]
        for calculation, grid, seen in zip(calculations, grids, shapes, strict=True):
            assert list(lines(grid, Role.ANSWER).values()) == [calculation.answer]
            written = [c for c in grid.cells if c.text and c.role in (Role.WORKING, Role.ANSWER)]
            assert len(grid.order) == len(written)
            assert set(grid.order) == set(written)
            seen.add((*(replace(c, text="", place=None) for c in grid.cells), *grid.rules))
        assert sum(lines(grids[3], Role.WORKING).values()) == calculations[3].answer
        dividend, divisor = calculations[4].terms
        steps = [value for row, value in lines(grids[4], Role.WORKING).items() if row]
        assert steps[::2] == [int(digit) * divisor for digit in str(dividend // divisor)]
        assert steps[-1] == dividend % divisor
    assert [len(seen) for seen in shapes] == [1] * 5


@pytest.mark.parametrize("ten_to_both", [False, True])
def test_each_column_of_a_subtraction_gives_its_digit(ten_to_both):
    for larger in range(0, 1100, 7):
        for smaller in range(0, larger, 37):
            worked = [column.as_worked(ten_to_both) for column in takings(larger, smaller)]
            digits = "".join(str(top - bottom) for top, bottom in reversed(worked))
            assert digits == str(larger - smaller).zfill(len(str(larger)))
