"""Lists laid out for the eye: a block or a column for each level, or no header at all."""

import re
from collections.abc import Sequence
from dataclasses import replace

from trainer_app.rosters.columns import Columns, Names, recognise
from trainer_app.rosters.school_years import is_a_level, level_named
from trainer_app.rosters.sheets import Sheet
from trainer_app.spreadsheets.csv_files import Line


def blocks_of(sheet: Sheet) -> list[Sheet]:
    """Plain tables, each with the level that its heading names."""
    return [_with_columns(block) for part in _side_by_side(sheet) for block in _stacked(part)]


def _side_by_side(sheet: Sheet) -> list[Sheet]:
    """Columns under headings such as "CE1" and "CE2"."""
    rows = [*sheet.above, (0, sheet.header), *sheet.rows] if sheet.header else sheet.rows
    for at, (_, cells) in enumerate(rows[: len(sheet.above) + 3]):
        starts = [place for place, cell in enumerate(cells) if cell]
        if len(starts) > 1 and all(is_a_level(cells[place]) for place in starts):
            return [
                _columns_under(cells[start], rows[at + 1 :], slice(start, end))
                for start, end in zip(starts, [*starts[1:], None], strict=True)
            ]
    return [sheet]


def _columns_under(heading: str, rows: Sequence[Line], part: slice) -> Sheet:
    filled = [(line, cells[part]) for line, cells in rows if any(cells[part])]
    columns = recognise(filled[0][1]) if filled else None
    header = filled.pop(0)[1] if columns else []
    return Sheet("", header, columns, filled, level=level_named(heading))


def _stacked(sheet: Sheet) -> list[Sheet]:
    """Rows under headings such as "CE1" and "CE2"."""
    titles = " ".join(cell for _, cells in sheet.above for cell in cells)
    blocks = [replace(sheet, rows=[], level=sheet.level or level_named(titles))]
    for at, (line, cells) in enumerate(sheet.rows):
        filled = [cell for cell in cells if cell]
        is_above_header = any(row == sheet.header for _, row in sheet.rows[at + 1 : at + 2])
        if len(filled) == 1 and (
            is_a_level(filled[0]) or (is_above_header and level_named(filled[0]))
        ):
            blocks.append(replace(sheet, rows=[], level=level_named(filled[0])))
        else:
            blocks[-1].rows.append((line, cells))
    return [block for block in blocks if block.rows]


def _with_columns(sheet: Sheet) -> Sheet:
    """With no header, capitals mark the surnames, if one column alone can be the first names."""
    rows = [cells for _, cells in sheet.rows if sum(map(bool, cells)) > 1]
    if sheet.columns or not rows:
        return sheet
    capitals, names, levels = list[int](), list[int](), list[int]()
    for at in range(min(max(map(len, rows)), 100)):
        cells = [row[at] for row in rows if row[at:] and row[at]]
        if cells and all(map(is_a_level, cells)):
            levels.append(at)
        elif any(len(cell) > 1 for cell in cells) and not re.search(r"[\d@]", "".join(cells)):
            (capitals if 2 * sum(map(str.isupper, cells)) > len(cells) else names).append(at)
    if len(names) != 1 or len(capitals) > 1 or not (capitals or levels):
        return sheet
    kind = Names.FIRST if capitals else Names.UNKNOWN
    return replace(sheet, columns=Columns(names[0], kind, tuple(capitals), *levels[:1]))
