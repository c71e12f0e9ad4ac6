import csv
import io
from datetime import datetime

import pytest

from trainer_app.files import decode
from trainer_app.language.translation import words_in
from trainer_app.records.answers.parsing import parse_answers


def saved(rows, separator=";", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def dated(rows, spelling):
    def spelled(cell):
        return datetime.fromisoformat(cell).strftime(spelling)

    return saved([rows[0], *([row[0], spelled(row[1]), *row[2:]] for row in rows[1:])])


RESAVED = {
    "commas": lambda rows: saved(rows, ",", "cp1252"),
    "unicode text": lambda rows: saved(rows, "\t", "utf-16"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL, lineterminator="\n"),
    "old mac": lambda rows: saved(rows, lineterminator="\r"),
    "sorted": lambda rows: saved([rows[0], *reversed(rows[1:])]),
    "sorted, as CSV UTF-8": lambda rows: saved(
        [rows[0], *reversed(rows[1:]), []], encoding="utf-8-sig"
    ),
    "moved columns": lambda rows: saved([row[::-1] for row in rows]),
    "title and gaps": lambda rows: saved([["Réponses"], [], rows[0], [""] * 19, *rows[1:], []]),
    "empty margin": lambda rows: saved([["", *row, ""] for row in rows]),
    "capitals": lambda rows: saved([[name.upper() for name in rows[0]], *rows[1:]]),
    "no last newline": lambda rows: saved(rows).rstrip(),
    "grouped digits": lambda rows: saved(rows).replace(b";2500", b";2 500"),
    "scientific": lambda rows: saved(rows).replace(b";2500", b";2,50E+03"),
    "french dates": lambda rows: dated(rows, "%d/%m/%Y %H:%M"),
    "german dates": lambda rows: dated(rows, "%d.%m.%y %H:%M:%S"),
    "american dates": lambda rows: dated(rows, "%m/%d/%Y %I:%M %p"),
    "month names": lambda rows: dated(rows, "%d %B %Y"),
}


def cells_of(table):
    return list(csv.reader(table.file.read_text("utf-8-sig").splitlines(), delimiter=";"))


def by_minute(rows):
    return [row._replace(time=row.time.replace(second=0)) for row in rows]


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_a_file_saved_again_gives_the_same_rows(table, resave):
    table.answer(12)
    answers = parse_answers(decode(resave(cells_of(table))), "file")
    assert (by_minute(sorted(answers.rows.values())), answers.problems) == (
        by_minute(table.stored),
        [],
    )


def test_an_added_column_is_noticed_and_an_unreadable_row_is_named(table):
    table.answer(3)
    notes = ["Note", "revoir;\nlundi", "", ""]
    rows = [[note, *row] for note, row in zip(notes, cells_of(table), strict=True)]
    rows[2][15] = "deux"
    answers = parse_answers(decode(saved(rows, ",")), "lea.csv")
    assert (tuple(answers.rows.values()), answers.has_remarks) == (table.stored[::2], True)
    [problem] = map(words_in("en").of, answers.problems)
    assert "lea.csv, line 4: cannot read “deux” in the column attempt" in problem


def test_a_stray_quote_spoils_one_line_only(table):
    table.answer(6)
    lines = table.file.read_bytes().split(b"\n")
    lines[2], lines[5] = b'"' + lines[2][:30], lines[5][:30] + b'"'
    answers = parse_answers(decode(b"\n".join(lines)), "file")
    assert (len(answers.rows), [problem.values["line"] for problem in answers.problems]) == (
        4,
        [3, 6],
    )


def test_an_ambiguous_date_is_settled_by_other_rows_or_reported():
    start = (
        "id;time;question;attempt;correct;expected;answer\nx1;01/02/2027 10:00;1 + 1 = ?;1;1;2;2\n"
    )
    assert [problem.key for problem in parse_answers(start, "f").problems] == [
        "problem.ambiguous_date"
    ]
    for other, month in (("13/02/2027", 2), ("02/13/2027", 1)):
        rows = parse_answers(f"{start}x2;{other};1 + 1 = ?;1;1;2;2", "f").rows
        assert rows["x1"].time.month == month
