"""The cells of an XLSX, XLS or ODS file."""

import io
import json
import subprocess
import sys
import zipfile

from exercises.messages import YamsError
from trainer_app.records.spreadsheets import workbook_cells
from trainer_app.records.spreadsheets.csv_files import Line

LARGEST_UNPACKED = 60_000_000
SECONDS_TO_READ = 10
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(raw: bytes, file: str) -> dict[str, list[Line]]:
    """Each sheet's rows that are not empty, by the sheet's name."""
    try:
        if raw.startswith(_ZIP):
            parts = zipfile.ZipFile(io.BytesIO(raw)).infolist()
            if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
                raise YamsError("error.workbook_swells", file=file)
        command = [sys.executable, "-P", workbook_cells.__file__]
        done = subprocess.run(command, input=raw, capture_output=True, timeout=SECONDS_TO_READ)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise YamsError("error.not_a_workbook", file=file) from error
    except subprocess.TimeoutExpired as error:
        raise YamsError("error.workbook_swells", file=file) from error
    if done.returncode == workbook_cells.NOT_A_WORKBOOK:
        raise YamsError("error.not_a_workbook", file=file)
    if done.returncode:
        raise YamsError("error.workbook_swells", file=file)
    sheets = json.loads(done.stdout)
    return {name: [(line, cells) for line, cells in rows] for name, rows in sheets.items()}
