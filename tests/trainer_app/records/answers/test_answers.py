import csv
import io
from datetime import datetime

import pytest

from trainer_app.language.translation import words_in
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.answers.rows import Answers, parse_answers
from trainer_app.records.upkeep.check import find_problems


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


def test_the_file_is_what_a_french_spreadsheet_expects(table):
    table.answer(3)
    raw = table.file.read_bytes()
    assert raw.decode().startswith(
        "\ufeffid;time;pupil;game;mode;rules;level;kind;skill;dice;box;question;"
        "expected;answer;attempt;correct;error;help;ms\r\n"
    )
    assert raw.count(b"\n") == raw.count(b"\r\n") == 4
    ids = [row[0] for row in cells_of(table)[1:]]
    assert ids == sorted(set(ids))


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_a_file_saved_again_gives_the_same_rows_and_takes_more(table, folder, resave):
    table.finish()
    rows = table.journal.rows
    table.file.write_bytes(resave(cells_of(table)))
    assert by_minute(table.stored) == by_minute(rows)
    table.start()
    table.answer(2)
    assert table.file.read_bytes() == Answers(list(table.stored)).encoded()
    assert by_minute(table.stored) == by_minute(rows + table.journal.rows)
    assert find_problems(folder) == []


def test_an_added_column_and_an_unreadable_row_are_kept(table, folder):
    table.finish()
    rows = [
        [note, *row]
        for note, row in zip(["Note", "revoir;\nlundi", "", ""], cells_of(table), strict=False)
    ]
    rows[2][15] = "deux"
    table.file.write_bytes(saved(rows, ","))
    table.start()
    table.answer(2)
    text = table.file.read_bytes().decode("utf-8-sig")
    assert text.splitlines()[0].endswith(";ms;Note")
    assert '"revoir;\nlundi"' in text
    assert len(table.stored) == 4
    missing, problem = map(words_in("en").of, find_problems(folder))
    assert "answers are missing" in missing
    assert f"{table.pupil.id}.csv, line 2: cannot read “deux” in the column attempt" in problem


def test_a_stray_quote_spoils_one_line_only(table):
    table.answer(6)
    lines = table.file.read_bytes().split(b"\n")
    lines[2], lines[5] = b'"' + lines[2][:30], lines[5][:30] + b'"'
    answers = parse_answers(b"\n".join(lines), "file")
    assert (len(answers.rows), [problem.values["line"] for problem in answers.problems]) == (
        4,
        [3, 6],
    )


def test_an_ambiguous_date_is_settled_by_other_rows_or_reported():
    start = (
        "id;time;question;attempt;correct;expected;answer\nx1;01/02/2027 10:00;1 + 1 = ?;1;1;2;2\n"
    )
    assert [problem.key for problem in parse_answers(start.encode(), "f").problems] == [
        "problem.ambiguous_date"
    ]
    for other, month in (("13/02/2027", 2), ("02/13/2027", 1)):
        rows = parse_answers(f"{start}x2;{other};1 + 1 = ?;1;1;2;2".encode(), "f").rows
        assert rows[0].time.month == month


def test_a_file_with_no_header_is_set_aside_whole_and_reported(table, folder):
    table.answer(1)
    table.file.write_bytes(b"PK\x03\x04 a workbook under the wrong name")
    table.answer(1)
    assert table.stored == table.journal.rows
    assert next(folder.root.glob("set-aside/*.csv")).read_bytes().startswith(b"PK")
    assert [problem.key for problem in find_problems(folder)] == ["problem.set_aside"]


def test_stars_follow_the_file_as_it_grows_and_when_it_is_edited(table, folder):
    for stars in (2, 4):
        table.answer(2)
        assert learner_of(folder, table.pupil.id).stars == stars
    table.file.write_bytes(saved(cells_of(table)[:2]))
    assert learner_of(folder, table.pupil.id).stars == 1
