"""Lists laid out for the eye: a block or a column for each level, or no header at all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from trainer_app.rosters.columns import Columns, Names, is_column_title, recognise
from trainer_app.rosters.other_rows import is_title, is_total
from trainer_app.rosters.school_years import is_a_level, level_named, without_level
from trainer_app.rosters.sheets import Sheet, find_header
from trainer_app.spreadsheets.csv_files import DITTO, Line


def blocks_of(sheet: Sheet) -> list[Sheet]:
    """Plain tables, each with the headings above it and the level that they name."""
    return [_with_columns(block) for part in _side_by_side(sheet) for block in _stacked(part)]


def _side_by_side(sheet: Sheet) -> list[Sheet]:
    """Columns under headings such as "CE1" and "CE2", or tables with a gap between them."""
    rows = sheet.all_rows
    is_one_table = sheet.columns and sheet.columns.rival is None
    for at, (_, cells) in enumerate(rows[: len(sheet.above) if is_one_table else 30]):
        starts = [place for place, cell in enumerate(cells) if cell]
        if len(starts) < 2:
            continue
        if all(_is_heading(cells[place]) for place in starts):
            parts = _parts(sheet, rows[at:], starts)
            if not sheet.columns or all(part.columns for part in parts):
                return parts
        if not sheet.columns:
            break
    header = [*sheet.header, ""]
    starts = [at for at, cell in enumerate(header) if cell and not header[at - 1]]
    if not is_one_table and len(starts) > 1 and len({header[at] for at in starts}) == 1:
        return _parts(sheet, rows, starts)
    return [sheet]


def _is_heading(cell: str) -> bool:
    return is_a_level(cell) or bool(level_named(cell) and is_title(cell))


def _parts(sheet: Sheet, rows: Sequence[Line], starts: list[int]) -> list[Sheet]:
    parts = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        own = [(number, cells[start:end]) for number, cells in rows if any(cells[start:end])]
        parts.append(replace(find_header(sheet.name, own), offset=start, why=sheet.why))
    return parts


def _stacked(sheet: Sheet) -> Iterator[Sheet]:
    """A heading or another header starts a block."""
    block, following = replace(sheet, rows=[]), [*sheet.rows[1:], (0, [])]
    for (number, cells), (_, below) in zip(sheet.rows, following, strict=False):
        filled = [cell for cell in cells if cell]
        if columns := _another_header(cells, block):
            if block.rows:
                yield block
            block = replace(block, header=cells, header_number=number, columns=columns, rows=[])
        elif len(filled) == 1 and (
            is_a_level(filled[0])
            or (is_title(filled[0]) and not is_total(filled[0]) and level_named(filled[0]))
            or (_another_header(below, block) and _may_head_a_table(cells, block))
        ):
            if block.rows:
                yield block
                block = replace(block, above=(), rows=[])
            block = replace(block, above=[*block.above, (number, cells)])
        else:
            block.rows.append((number, cells))
    yield block


def _may_head_a_table(cells: list[str], block: Sheet) -> bool:
    """In the column of names, a lone cell may be the last child of the table above."""
    text = "".join(cells)
    is_in_names = block.columns and any(cells[block.columns.name : block.columns.name + 1])
    return not is_total(text) and (not is_in_names or is_title(text))


def _another_header(cells: list[str], block: Sheet) -> Columns | None:
    if not block.columns or not any(
        map(is_column_title, cells[:5] + cells[block.columns.name :][:1])
    ):
        return None
    if cells == block.header:
        return block.columns
    columns = recognise(cells)
    return columns if columns and columns.count > 1 and columns.names is Names.FIRST else None


def level_above(block: Sheet) -> str | None:
    """The nearest heading that names a level gives it, or else the sheet's name."""
    texts = [" ".join(cells) for _, cells in reversed(block.above)]
    return next(filter(None, map(level_named, [*texts, block.name])), None)


def _with_columns(sheet: Sheet) -> Sheet:
    """With no header, capitals mark the surnames, if one column alone can be the first names."""
    rows = [cells for _, cells in sheet.rows if sum(map(bool, cells)) > 1]
    if sheet.columns or not rows:
        return sheet
    rows = [cells for cells in rows if not is_total(" ".join(cells))] or rows
    capitals, names, levels = list[int](), list[int](), list[int]()
    for at in range(min(max(map(len, rows)), 100)):
        cells = [row[at] for row in rows if row[at:] and row[at] not in ("", DITTO)]
        words = [c for c in cells if len(c) > 1 and not re.search(r"[\d@]", without_level(c)[0])]
        if cells and all(map(is_a_level, cells)):
            levels.append(at)
        elif 2 * len(words) > len(cells) and 2 * len(cells) >= len(rows):
            (capitals if 2 * sum(map(str.isupper, cells)) > len(cells) else names).append(at)
    if len(names) != 1 or len(capitals) > 1:
        return sheet
    kind = Names.FIRST if capitals else Names.UNKNOWN
    return replace(sheet, columns=Columns(names[0], kind, tuple(capitals), *levels[:1]))
