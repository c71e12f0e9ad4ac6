"""The threads that answer the board. Nothing else uses them, and no space can hold them all."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import TypeVar

T = TypeVar("T")
MOST_THREADS, THREADS_OF_ONE_SPACE = 120, 3
# Enough to compute one move while others are flushed. Python changes threads at every query, and
# among thirty that costs so much that a server which fell behind would never catch up.
AT_ONCE = 4
# A move that takes longer no longer counts among those.
SLOW_SECONDS = 0.05


class MoveThreads:
    def __init__(self) -> None:
        self._threads, self._places = ThreadPoolExecutor(MOST_THREADS), asyncio.Semaphore(AT_ONCE)
        self._places_of = defaultdict[str, asyncio.Semaphore](
            partial(asyncio.Semaphore, THREADS_OF_ONE_SPACE)
        )

    async def run(self, space: str, reply: Callable[[], T]) -> T:
        async with self._places_of[space]:
            async with self._places:
                loop = asyncio.get_running_loop()
                replying = loop.run_in_executor(self._threads, copy_context().run, reply)
                await asyncio.wait([replying], timeout=SLOW_SECONDS)
            return await replying
