"""Run as a script: a workbook on standard input, its sheets' cells as JSON on standard output.

A few bytes of workbook can claim billions of cells, so it is read in a process that may fail.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook

NOT_A_WORKBOOK = 3
MOST_CELLS = 4_000_000
MOST_MEMORY = 1 << 30


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    sheets, cells = {}, 0
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            if (cells := cells + sheet.height * sheet.width) > MOST_CELLS:
                raise MemoryError
            rows = enumerate(sheet.to_python(), start=(sheet.start or (0, 0))[0] + 1)
            sheets[name] = [(line, list(map(_text, row))) for line, row in rows if any(row)]
    except CalamineError as error:
        sys.exit(1 if "limit exceeded" in str(error) else NOT_A_WORKBOOK)
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    main()
