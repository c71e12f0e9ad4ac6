"""What the child's and the teacher's routes both need of HTTP."""

from collections.abc import Generator
from typing import IO

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from exercises.messages import YamsError
from trainer_app.language.translation import Words
from trainer_app.web.plain_pages import link, paragraph, plain_page

MAX_BODY_BYTES = 4096
PRIVATE = {"cache-control": "no-store"}
# A download's. A large one is made in a `TemporaryFile`, or piece by piece.
Content = bytes | IO[bytes] | Generator[bytes, None, None]


async def small_body(request: Request, most: int = MAX_BODY_BYTES) -> bytes | None:
    """None if it is too long, or never arrives whole."""
    body = bytearray()
    try:
        async for part in request.stream():
            body += part
            if len(body) > most:
                return None
    except ClientDisconnect:
        return None
    return bytes(body)


def refusal_page(error: YamsError, words: Words, status: int) -> Response:
    back = link(words("notice.back"), "javascript:history.back()")
    return plain_page(words, "", paragraph(words.of(error.message)), back, status=status)
