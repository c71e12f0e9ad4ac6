"""Answers that depend on no game's questions, so that they are the same in every release."""

from datetime import datetime, timedelta

from exercises.randomness import Stream
from trainer_app.records.answers.rows import PAPER, Row

START = datetime.fromisoformat("2026-03-02T09:05:00+01:00")
KINDS = ("box", "box", "box", "again", "first_check", "problem")


def invented(pupil_id, numbers):
    """The answer with each number. There are thirty a day, and their ids sort as the numbers do."""
    return [_row(pupil_id, number, Stream("answer", number)) for number in numbers]


def _row(pupil_id, number, stream):
    small, other, large = stream.between(2, 5), stream.between(2, 6), stream.between(11, 89)
    question, expected = stream.choice(
        [
            (f"{small} + {other} = ?", small + other),
            (f"{small} × {other} = ?", small * other),
            (f"{small} × {other} = ?", small * other),
            (f"{large} + {other + 20} = ?", large + other + 20),
            (f"{large} − {small} = ?", large - small),
            (f"{large} + ? = 100", 100 - large),
            ("", 25),
        ]
    )
    is_right, is_on_paper = stream.fraction() < 0.85, number % 100 >= 90
    return Row(
        id=f"a{number:05}",
        time=START + timedelta(days=number // 30, seconds=20 * (number % 30)),
        pupil=pupil_id,
        game=f"g{number // 100}",
        mode=PAPER if is_on_paper else "game",
        rules="yams",
        level="ce1",
        kind=stream.choice(KINDS),
        skill="",
        dice=stream.choice(["", "[6 6 5 1 2]"]),
        box="sixes",
        question=question,
        expected=expected,
        answer=expected if is_right else expected + stream.between(1, 10),
        attempt=stream.choice([1] * 9 + [2]),
        correct=int(is_right),
        error="" if is_right else stream.choice(["", "forgot_carry"]),
        help=stream.choice([0] * 12 + [1, 2, 3]),
        ms=0 if is_on_paper else stream.choice([300, 1500, 2500, 2500, 4000, 12000]),
    )
