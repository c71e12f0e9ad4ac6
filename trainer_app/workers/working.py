"""What a worker runs: pickled jobs on its input, and pickled replies on its output."""

import gc
import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Generator
from contextlib import suppress
from contextvars import copy_context
from enum import Enum, auto
from pathlib import Path
from typing import IO, Any

from exercises.messages import YamsError
from trainer_app.collector import collect_less_often
from trainer_app.long_jobs import watching

NICENESS = 5


class Reply(Enum):
    STEP = auto()
    # A job that is a generator sends each thing that it yields.
    PIECE = auto()
    RESULT = auto()
    REFUSAL = auto()
    OUT_OF_MEMORY = auto()
    FAULT = auto()


def work() -> None:
    """Until the server closes the input, or is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is for the server.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for a reply.
    if sys.platform != "win32":
        os.nice(NICENESS)
        with suppress(OSError):  # Short of memory, Linux then ends a worker and not the server.
            Path("/proc/self/oom_score_adj").write_text("1000")
    collect_less_often()
    while (most_memory := _next_limit()) is not None:
        _limit_memory(most_memory)
        start = time.process_time()
        kind, value = copy_context().run(_outcome, replies)
        _send(replies, kind, value, time.process_time() - start)
        del value
        gc.collect()  # This closes the job's store.


def _next_limit() -> int | None:
    """Each job follows its limit of memory, which is 0 for none."""
    try:
        return int(pickle.load(sys.stdin.buffer))
    except EOFError:
        return None


def _outcome(replies: IO[bytes]) -> tuple[Reply, Any]:
    try:
        job = pickle.load(sys.stdin.buffer)
        with watching(lambda step: _send(replies, Reply.STEP, step), at_once=True):
            if not isinstance(result := job(), Generator):
                return Reply.RESULT, result
            for piece in result:
                _send(replies, Reply.PIECE, piece)
            return Reply.RESULT, None
    except YamsError as error:
        return Reply.REFUSAL, (type(error), error.args, vars(error))
    except MemoryError:
        return Reply.OUT_OF_MEMORY, None
    except Exception:
        return Reply.FAULT, traceback.format_exc()


def _send(replies: IO[bytes], kind: Reply, value: object, seconds: float = 0) -> None:
    try:
        pickle.dump((kind, value, seconds), replies)
        replies.flush()
    except OSError:
        raise SystemExit from None


def _limit_memory(most: int) -> None:
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        with suppress(ValueError):  # The system's own limit is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (most or hard, hard))
