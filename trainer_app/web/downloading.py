"""A file that a worker makes, on its way to a teacher's or a parent's browser."""

import asyncio
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from tempfile import TemporaryFile
from typing import IO
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from exercises.messages import YamsError
from trainer_app.file_names import safe_file_name
from trainer_app.long_jobs import Step
from trainer_app.web.hosting import COOKIE, site_of
from trainer_app.web.jobs import job_of
from trainer_app.web.replies import PRIVATE, Content
from trainer_app.workers.pool import MOST_WAITING_OF_ONE, POOL
from trainer_app.workers.worker import Job

# A family must not use up the places of its teacher.
MOST_OF_A_FAMILY = 3
_CHUNK_BYTES = 256 * 1024
_TYPES = {
    "csv": "text/csv",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# Files that are being made or sent, by space and by whom.
_under_way = Counter[tuple[str, str]]()
# The cookie of each file that is being made, the oldest first.
_asked_by: dict[Job, str] = {}


class Download(Response):
    """A worker calls `make`, for the file's name and content. A refusal comes before any byte."""

    def __init__(
        self,
        make: Callable[[], tuple[str, Content]],
        refuse: Callable[[YamsError], Response],
        pupil_id: str = "",
    ) -> None:
        super().__init__()
        self._make, self._refuse, self._pupil_id = make, refuse, pupil_id

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        asker = site_of(request).folder.space, self._pupil_id
        with ExitStack() as held:
            _under_way[asker] += 1
            held.callback(_under_way.__isub__, Counter([asker]))
            try:
                if _under_way[asker] > (MOST_OF_A_FAMILY if asker[1] else MOST_WAITING_OF_ONE):
                    raise YamsError("job.too_many")
                reply = await self._made(request, _Spool(held))
            except YamsError as error:
                reply = await run_in_threadpool(self._refuse, error)
            await reply(scope, receive, send)

    async def _made(self, request: Request, spool: "_Spool") -> Response:
        folder = site_of(request).folder
        job = job_of(folder, partial(_name_then_chunks, self._make))
        job.take_piece = spool.take
        outcome = asyncio.wrap_future(POOL.start(folder.space, job).outcome)
        _asked_by[job] = request.cookies.get(COOKIE, "")
        try:
            while not (await asyncio.wait([outcome], timeout=0.5))[0]:
                if await request.is_disconnected():
                    job.is_abandoned = True
                    if job.outcome.cancel():
                        return Response(status_code=204)
            outcome.result()
        finally:
            del _asked_by[job]
        disposition = f"attachment; filename*=UTF-8''{quote(safe_file_name(spool.name))}"
        headers = {**PRIVATE, "content-disposition": disposition, "content-length": str(spool.size)}
        media_type = _TYPES.get(spool.name.rpartition(".")[2], "application/octet-stream")
        return StreamingResponse(spool.chunks(), headers=headers, media_type=media_type)


def step_of(cookie: str) -> Step | None:
    """How far this browser's file is, if one is being made."""
    job = next((job for job, own in _asked_by.copy().items() if own == cookie), None)
    return (job.step or Step("job.starting", 0)) if job else None


class _Spool:
    """The file waits on disk, so a slow browser holds no worker. With no room, it is in memory."""

    def __init__(self, held: ExitStack) -> None:
        self.name, self.size = "", 0
        self._file: IO[bytes] | None = None
        self._rest: list[bytes] = []
        with suppress(OSError):
            self._file = held.enter_context(TemporaryFile(buffering=0))  # noqa: SIM115

    def take(self, piece: str | bytes) -> None:
        if isinstance(piece, str):
            self.name = piece
            return
        self.size += len(piece)
        if self._file and not self._rest:
            with suppress(OSError):
                piece = piece[self._file.write(piece) :]
        if piece:
            self._rest.append(piece)

    def chunks(self) -> Iterator[bytes]:
        if self._file:
            yield from _chunks(self._file)
        yield from self._rest


def _name_then_chunks(
    make: Callable[[], tuple[str, Content]],
) -> Generator[str | bytes, None, None]:
    name, content = make()
    yield name
    if isinstance(content, bytes):
        yield content
    elif isinstance(content, Generator):
        yield from content
    else:
        with content:
            yield from _chunks(content)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, _CHUNK_BYTES), b"")
