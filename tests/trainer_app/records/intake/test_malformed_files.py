import json
import tracemalloc

import pytest

from exercises.messages import YamsError
from trainer_app.records.answers.rows import HEADER
from trainer_app.records.intake.hand_in import read_deliveries

SIZE = 10**7
START = b'{"yams_hand_in":1,"pupil":"p1","name":"Tom","answers":'
IN_ANSWERS = START + json.dumps(HEADER.decode("utf-8-sig")).encode()[:-1]
IN_GAMES = IN_ANSWERS + b'","games":['
GAME = {"time": "2026-10-01T09:00:00+02:00", "mode": "game", "complete": True, "total": 1}


def wide_game(number):
    record = GAME | {"id": f"g{number}", "note": "😀" + "x" * 50_000}
    return json.dumps(record, ensure_ascii=False).encode() + b","


MALFORMED = {
    "brackets": lambda: IN_GAMES + b"[]," * (SIZE // 3),
    "deep brackets": lambda: IN_GAMES + b"[" * SIZE,
    "one long line": lambda: IN_ANSWERS + b"x" * SIZE,
    "short lines": lambda: IN_ANSWERS + (rb"a\r" * 600_000 + rb"\n") * 5,
    "wide letters, cut short": lambda: IN_GAMES + b"".join(map(wide_game, range(200))),
    "text at the end": lambda: IN_GAMES + b"]}" + b"x" * SIZE + b" ",
    "newlines": lambda: b"\n" * SIZE,
    "one long row": lambda: HEADER + b";" * SIZE,
    "binary": lambda: bytes(range(250)) * (SIZE // 250),
}


@pytest.mark.parametrize("kind", MALFORMED)
def test_refusing_a_file_takes_less_than_twice_its_size(kind):
    raw = MALFORMED[kind]()
    tracemalloc.start()
    try:
        with pytest.raises(YamsError):
            read_deliveries(raw, "file")
        assert tracemalloc.get_traced_memory()[1] < 1.5 * SIZE
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("name", "signed"), [(None, ""), ("\x1b[2JLéa\nM.", "[2JLéa M.")])
def test_a_files_signature_has_nothing_that_a_terminal_would_obey(name, signed):
    table = json.loads(IN_GAMES + b"]}") | {"name": name}
    assert read_deliveries(json.dumps(table).encode(), "")[0].name == signed
