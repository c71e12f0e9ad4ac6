"""Progress as bytes. A folder may come from anyone, so reading builds the tutor's values only."""

import pickle
import zlib
from collections import Counter, deque
from enum import Enum
from io import BytesIO
from typing import Any

from exercises.questions.calculations import Calculation, Operation
from exercises.questions.skills import Skill
from exercises.tutor.facts import Fact
from exercises.tutor.forecast import Forecast
from exercises.tutor.learner import Evidence, Learner, Verdict
from exercises.tutor.mastery import Estimate, Mastery

_TUTORS = (Learner, Evidence, Verdict, Mastery, Estimate, Fact, Calculation, Operation, Skill)
_KINDS = {kind.__name__: kind for kind in (*_TUTORS, Forecast, Counter, deque)}


class DamagedBlockError(Exception):
    """These bytes are no progress. It can be derived from the answers again."""


class _Writer(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        return (type(value), (value.value,)) if isinstance(value, Enum) else NotImplemented


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        return _KINDS[name]


def packed(value: object) -> bytes:
    _Writer(file := BytesIO(), 5).dump(value)
    return zlib.compress(file.getvalue(), 1)


def unpacked(raw: bytes) -> Any:
    try:
        return _Reader(BytesIO(zlib.decompress(raw))).load()
    except Exception as error:  # A damaged pickle can raise anything.
        raise DamagedBlockError from error
