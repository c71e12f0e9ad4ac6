"""A written calculation's grid, as the template draws it on squared paper."""

from dataclasses import replace

from exercises.questions.calculations import Calculation
from exercises.questions.layouts.grid import Grid, Role
from exercises.questions.layouts.methods import lay_out
from trainer_app.language.translation import Words
from trainer_app.printing.compiling import Page

# A row of carries and a column of signs, in squares.
_LOW, _NARROW = 0.62, 0.55


def to_work(calculation: Calculation, words: Words, ten_to_both: bool = False) -> Page:
    return _drawn(lay_out(calculation, words.notation, ten_to_both), {Role.GIVEN})


def worked(calculation: Calculation, words: Words, ten_to_both: bool = False) -> Page:
    """The steps that a division did not need are left out."""
    grid = lay_out(calculation, words.notation, ten_to_both)
    last = max(one.row for one in grid.order)
    grid.cells = [one for one in grid.cells if one.row <= last]
    grid.rules = [
        replace(rule, length=min(rule.length, last + 1 - rule.row)) if rule.is_upright else rule
        for rule in grid.rules
        if rule.row <= last
    ]
    return _drawn(grid, set(Role))


def to_copy(addition: Calculation, words: Words) -> Page:
    """The child writes the terms too."""
    grid = lay_out(addition, words.notation)
    grid.cells = [replace(one, text="") if one.text.isdigit() else one for one in grid.cells]
    return _drawn(grid, {Role.GIVEN})


def to_check(addition: Calculation, written: int, words: Words) -> Page:
    """Someone's result stands below the line. It may be longer than the right one."""
    grid = lay_out(addition, words.notation)
    squares = max(grid.columns, len(str(written)))
    more, row = squares - grid.columns, grid.rows - 1
    grid.cells = [replace(one, column=one.column + more) for one in grid.cells if one.row < row]
    grid.rules = [replace(rule, length=squares) for rule in grid.rules]
    grid.number(row, squares - 1, Role.ANSWER, written, squares)
    return _drawn(grid, {Role.GIVEN, Role.ANSWER})


def _drawn(grid: Grid, shown: set[Role]) -> Page:
    low, narrow = grid.low_rows, grid.narrow_columns
    crossed = [one for one in grid.cells if one.strikes and one.text and one.role in shown]
    return {
        "widths": [_NARROW if at in narrow else 1 for at in range(grid.columns)],
        "heights": [_LOW if at in low else 1 for at in range(grid.rows)],
        "cells": [
            [one.column, one.row, one.role, one.text if one.role in shown else ""]
            for one in grid.cells
        ],
        "crossed": [[one.column, one.row + 1] for one in crossed],
        "rules": [[rule.column, rule.row, rule.length, rule.is_upright] for rule in grid.rules],
    }
