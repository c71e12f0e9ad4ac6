"""An XLSX file, written row by row.

XlsxWriter either holds every cell in memory, or puts children's answers in named temporary files.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import IO
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

Cells = Sequence[str | int]
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# What XML cannot hold is spelt `_x0007_`, so text that looks like that is spelt out too.
_TO_SPELL = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SHEET_START = (
    f'{_XML}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    '</sheetView></sheetViews><cols><col min="1" max="26" width="18" customWidth="1"/></cols>'
    "<sheetData>"
)
_FONT = '<sz val="11"/><name val="Calibri"/>'
_PLAIN_AND_BOLD = (
    f"<styleSheet {_MAIN}><fonts><font>{_FONT}</font><font><b/>{_FONT}</font></fonts>"
    '<fills><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    "<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>"
    '<cellXfs><xf fontId="0" xfId="0"/><xf fontId="1" xfId="0" applyFont="1"/></cellXfs>'
    "</styleSheet>"
)


def write_workbook(file: IO[bytes], sheets: Iterable[tuple[str, Iterable[Cells]]]) -> None:
    """Each sheet has a name and rows of up to 26 cells. The first row is bold and stays in view."""
    names = []
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=4) as book:
        for name, rows in sheets:
            names.append(name)
            with book.open(f"xl/worksheets/sheet{len(names)}.xml", "w") as sheet:
                sheet.write(_SHEET_START.encode())
                for line, cells in enumerate(rows, start=1):
                    sheet.write(_row(line, cells).encode())
                sheet.write(b"</sheetData></worksheet>")
        for path, content in _other_parts(names).items():
            book.writestr(path, _XML + content)


def _row(line: int, cells: Cells) -> str:
    style = ' s="1"' if line == 1 else ""
    written = [
        f'<c r="{ascii_uppercase[place]}{line}"{style}{_value(cell)}</c>'
        for place, cell in enumerate(cells)
        if cell != ""
    ]
    return f'<row r="{line}">{"".join(written)}</row>'


@lru_cache(maxsize=1024)
def _value(cell: str | int) -> str:
    if not isinstance(cell, str):
        return f"><v>{cell}</v>"
    text = _TO_SPELL.sub(lambda match: f"_x{ord(match[0]):04X}_", escape(cell))
    return f' t="inlineStr"><is><t>{text}</t></is>'


def _other_parts(names: list[str]) -> dict[str, str]:
    parts = [("worksheet", f"worksheets/sheet{n}.xml") for n in range(1, len(names) + 1)]
    parts.append(("styles", "styles.xml"))
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
        for kind, path in [("sheet.main", "workbook.xml"), *parts]
    )
    sheets = "".join(
        f'<sheet name={quoteattr(name)} sheetId="{number}" r:id="rId{number}"/>'
        for number, name in enumerate(names, start=1)
    )
    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>'
        ),
        "_rels/.rels": _relations([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _relations(parts),
        "xl/workbook.xml": (
            f'<workbook {_MAIN} xmlns:r="{_RELATION}"><bookViews><workbookView/></bookViews>'
            f"<sheets>{sheets}</sheets></workbook>"
        ),
        "xl/styles.xml": _PLAIN_AND_BOLD,
    }


def _relations(parts: list[tuple[str, str]]) -> str:
    lines = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATION}/{kind}" Target="{path}"/>'
        for number, (kind, path) in enumerate(parts, start=1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{lines}</Relationships>'
