"""A written calculation as the board draws it. Its right digits come only with the solution."""

from exercises.messages import SetOut, Text
from exercises.questions.asking import Asking, HelpStep
from exercises.questions.calculations import Operation
from exercises.questions.column_steps import written_factors
from exercises.questions.layouts.grid import Cell, Grid, Role
from exercises.questions.layouts.methods import lay_out
from exercises.questions.question import Question, first_wrong_place
from trainer_app.content import notation_of
from trainer_app.language.translation import Words
from trainer_app.pupil.visit import View

# The height of a row of carries and the width of a column of signs, in squares.
_LOW, _NARROW = 0.75, 0.6
_SIGNS = {
    Operation.SUM: "+",
    Operation.DIFFERENCE: "−",
    Operation.PRODUCT: "×",
    Operation.QUOTIENT: "÷",
}


def grid_view(asking: Asking, words: Words) -> View:
    question = asking.question
    grid = lay_out(question.calculation, notation_of(words.language), question.ten_to_both)
    cells = sorted(grid.cells, key=lambda cell: (cell.row, cell.column))
    squares = [cell for cell in cells if cell.role is not Role.GIVEN]
    marked = _marked(grid, question, asking.last_typed)
    is_solved = asking.help is HelpStep.SOLUTION
    # A solution leaves out a division's spare step.
    rows = 1 + max(cell.row for cell in grid.order) if is_solved else grid.rows
    low, narrow = grid.low_rows, grid.narrow_columns
    view: View = {
        "label": words("grid.label", calculation=_asked(question)),
        "heights": [_LOW if row in low else 1 for row in range(grid.rows)],
        "widths": [_NARROW if column in narrow else 1 for column in range(grid.columns)],
        "rules": [vars(rule) for rule in grid.rules if rule.row < rows],
        "given": [
            {"row": cell.row, "column": cell.column, "text": cell.text, "isMarked": cell in marked}
            for cell in cells
            if cell.role is Role.GIVEN and cell.row < rows
        ],
        "squares": [
            {
                **_square(cell, grid, words),
                "isMarked": cell in marked,
                "right": cell.text if is_solved else None,
            }
            for cell in squares
        ],
        "order": [squares.index(cell) for cell in grid.order],
        "remainder": [at for at, cell in enumerate(squares) if _is_remainder(cell, grid)],
        "fromTheUnits": grid.from_the_units,
        "isSolved": is_solved,
        "markLabel": words("grid.marked"),
    }
    if any(cell.role is Role.WORKING for cell in squares):
        view["ways"] = {"working": words("grid.to_working"), "answer": words("grid.to_answer")}
    return view


def _is_remainder(cell: Cell, grid: Grid) -> bool:
    """A division's working ends with its remainder."""
    return not grid.from_the_units and cell.role is Role.WORKING and cell.row == grid.order[-1].row


def _asked(question: Question) -> Text:
    """As the grid has it: a division's equation would tell its remainder."""
    operation, terms = question.calculation
    if operation is Operation.PRODUCT:
        terms = written_factors(terms)
    return SetOut(f" {_SIGNS[operation]} ".join(map(str, terms)))


def _marked(grid: Grid, question: Question, typed: int | None) -> list[Cell]:
    """The answer's first wrong square, and what is added or subtracted above it."""
    if (place := first_wrong_place(question, typed)) is None:
        return []
    answer = [cell for cell in grid.cells if cell.role is Role.ANSWER]
    square = next((cell for cell in answer if cell.place == place), answer[-1])
    if not grid.from_the_units:
        return [square]
    column = [c for c in grid.cells if (c.column, c.place) == (square.column, square.place)]
    is_product = question.calculation.operation is Operation.PRODUCT
    return [cell for cell in column if not (is_product and cell.role is Role.GIVEN)]


def _square(cell: Cell, grid: Grid, words: Words) -> View:
    """`carry-N` is the method's first row of carries, and `carry-N-2` its second."""
    rows = list(dict.fromkeys(other.row for other in grid.cells if other.role is cell.role))
    line = rows.index(cell.row) + 1
    if grid.from_the_units:
        at = cell.place or 0
        where = words(f"board.place.{at}") if at < 3 else words.of(10**at)
    else:
        kin = (other for other in grid.cells if other.role is cell.role)
        at = cell.column + 1 - min(other.column for other in kin)
        where = words("grid.column", number=at)
    name = words(f"grid.role.{cell.role}")
    if len(rows) > 1:
        name = words("grid.line", name=name, number=line)
    return {
        "row": cell.row,
        "column": cell.column,
        "role": cell.role,
        "id": f"{cell.role}-{at}" + (f"-{line}" if line > 1 else ""),
        "label": f"{name}, {where}",
        # A 2 that lends its ten becomes 1, and no second digit is awaited.
        "size": 1 if cell.text == "1" else cell.size,
        "strikes": cell.strikes,
    }
