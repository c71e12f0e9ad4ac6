"""What the child's and the teacher's routes both need of HTTP."""

import os
from collections.abc import Generator, Iterator
from typing import IO
from urllib.parse import quote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from exercises.messages import YamsError
from trainer_app.file_names import safe_file_name
from trainer_app.language.translation import Words
from trainer_app.web.plain_pages import link, paragraph, plain_page

MAX_BODY_BYTES = 4096
PRIVATE = {"cache-control": "no-store"}
# A large file is made in a `TemporaryFile`, so that a refusal still comes before its first byte.
Content = bytes | IO[bytes] | Generator[bytes, None, None]
_CHUNK_BYTES = 256 * 1024
_TYPES = {
    "csv": "text/csv",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


async def small_body(request: Request) -> bytes | None:
    """None if it is too long, or never arrives whole."""
    body = b""
    try:
        async for part in request.stream():
            body += part
            if len(body) > MAX_BODY_BYTES:
                return None
    except ClientDisconnect:
        return None
    return body


def attachment(name: str, content: Content) -> Response:
    """An open file is sent from its start, piece by piece, and then closed."""
    safe, suffix = safe_file_name(name), name.rpartition(".")[2]
    headers = {**PRIVATE, "content-disposition": f"attachment; filename*=UTF-8''{quote(safe)}"}
    media_type = _TYPES.get(suffix, "application/octet-stream")
    if isinstance(content, bytes):
        return Response(content, headers=headers, media_type=media_type)
    if isinstance(content, Generator):
        return StreamingResponse(content, headers=headers, media_type=media_type)
    headers["content-length"] = str(content.seek(0, os.SEEK_END))
    return StreamingResponse(_chunks(content), headers=headers, media_type=media_type)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


def refusal_page(error: YamsError, words: Words, status: int) -> Response:
    back = link(words("notice.back"), "javascript:history.back()")
    return plain_page(words, "", paragraph(words.of(error.message)), back, status=status)
