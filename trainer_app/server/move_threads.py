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
# Moves are computed one at a time. Python changes threads at every query, and among four that costs
# so much that a server which fell behind would never catch up. A move slower than this lets the
# next one start.
SLOW_SECONDS = 0.02


class MoveThreads:
    def __init__(self) -> None:
        self._threads, self._turn = ThreadPoolExecutor(MOST_THREADS), asyncio.Lock()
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
