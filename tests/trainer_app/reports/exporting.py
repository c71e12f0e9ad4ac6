import io

from python_calamine import CalamineWorkbook


def written(write, *arguments):
    file = io.BytesIO()
    write(file, *arguments)
    return file.getvalue()


def sheets_in(workbook):
    """Each sheet's rows, by the sheet's name."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def first_sheet(workbook):
    return next(iter(sheets_in(workbook).values()))
