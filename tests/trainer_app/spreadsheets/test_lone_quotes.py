import pytest

from exercises.messages import YamsError
from trainer_app.records.answers.rows import HEADER
from trainer_app.records.intake.hand_in import read_deliveries
from trainer_app.spreadsheets.csv_files import split_rows


def test_a_file_of_lone_quotes_is_refused_at_its_first_row():
    with pytest.raises(YamsError) as refused:
        read_deliveries(HEADER + b'"\n' * 1000, "quotes.csv")
    assert refused.value.message.values == {"file": "quotes.csv", "line": 2}


def test_empty_cells_are_no_row_and_a_cell_may_still_begin_with_a_new_line():
    lines = ['"";""', ";", '"', 'Léa";CE1']
    assert list(split_rows(lines, ";")) == [(3, ["Léa", "CE1"])]
