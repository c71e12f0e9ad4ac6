"""The threads that answer the board. Nothing else uses them, and no space can hold them all."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from trainer_app.cores import has_own_core

T = TypeVar("T")
MOST_THREADS, THREADS_OF_ONE_SPACE = 120, 3
# On a core of its own, the server computes one move while others are flushed. Across cores,
# changing threads costs so much that a server which fell behind would never catch up.
AT_ONCE_ON_ONE_CORE = 3
# A move that takes longer lets the next one start.
SLOW_SECONDS = 0.02


class MoveThreads:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_THREADS)
        self._turn = asyncio.Semaphore(AT_ONCE_ON_ONE_CORE if has_own_core() else 1)
        self._places_of = defaultdict[str, asyncio.Semaphore](
            partial(asyncio.Semaphore, THREADS_OF_ONE_SPACE)
        )

    async def run(self, space: str, reply: Callable[[], T]) -> T:
        async with self._places_of[space]:
            async with self._turn:
                loop = asyncio.get_running_loop()
                replying = loop.run_in_executor(self._threads, copy_context().run, reply)
                await asyncio.wait([replying], timeout=SLOW_SECONDS)
            return await replying
