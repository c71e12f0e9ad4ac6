"""The middleware that takes an upload in Streamlit's place, and hands it an empty file."""

import re
from contextlib import suppress

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trainer_app.web.hosting import site_of
from trainer_app.web.uploads import NO_ROOM, TOO_LARGE, UPLOADS, Upload

_ADDRESS = re.compile(r"/_stcore/upload_file/([^/]+)/([^/]+)\Z")
_FORM_BYTES = 2000
_IN_MEMORY_BYTES = 64_000
_NAME = re.compile(rb'filename="([^"\r\n]{1,400})')


class UploadLimits:
    """A refused file is never kept. Its stand-in says why, so the page can, in its own language."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _ADDRESS.search(scope["path"]) if scope["type"] == "http" else None
        if not found or scope["method"] not in ("PUT", "DELETE"):
            return await self.app(scope, receive, send)
        request, key = Request(scope, receive), (found[1], found[2])
        picker, length = UPLOADS.picker_of(key[0]), request.headers.get("content-length", "")
        if not picker or picker.space != site_of(request).folder.space:
            return await Response(status_code=403)(scope, receive, send)
        if request.method == "DELETE":
            UPLOADS.drop_files(*key)
            return await self.app(scope, receive, send)
        is_form = request.headers.get("content-type", "").startswith("multipart/form-data")
        if not (is_form and length.isdecimal()) or "transfer-encoding" in request.headers:
            return await Response(status_code=400)(scope, receive, send)
        with suppress(ClientDisconnect):
            if int(length) > picker.largest_mb * 2**20 + _FORM_BYTES:
                name, kind = await _name_only(request), TOO_LARGE
            elif not UPLOADS.reserve(key, picker.space, int(length)):
                name, kind = await _name_only(request), NO_ROOM
            else:
                name, kind = await _keep(request, key)
            await self._hand_on(scope, send, name, kind)
        return None

    async def _hand_on(self, scope: Scope, send: Send, name: str, kind: str) -> None:
        plain = re.sub(r'["\\\r\n]', "_", name)
        body = (
            f'--yams\r\nContent-Disposition: form-data; name="file"; filename="{plain}"\r\n'
            f"Content-Type: {kind}\r\n\r\n\r\n--yams--\r\n"
        ).encode()
        own = {
            b"content-type": b"multipart/form-data; boundary=yams",
            b"content-length": b"%d" % len(body),
        }
        headers = [*(one for one in scope["headers"] if one[0] not in own), *own.items()]

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        await self.app({**scope, "headers": headers}, receive, send)


async def _keep(request: Request, key: tuple[str, str]) -> tuple[str, str]:
    """Returns the file's name, and its stand-in's type."""
    is_kept = False
    try:
        with suppress(OSError, MultiPartException, HTTPException):
            for file in (await request.form(max_files=1, max_fields=0)).values():
                if not isinstance(file, UploadFile):
                    break
                upload = Upload((file.filename or "")[:200], file.file, key[1])
                if (file.size or 0) > _IN_MEMORY_BYTES:
                    file.file.fileno()  # This moves it to a file on disk, which has no name.
                UPLOADS.keep(key, upload)
                is_kept = True
                return upload.name, "application/octet-stream"
        return "…", NO_ROOM
    finally:
        if not is_kept:
            UPLOADS.drop(key)


async def _name_only(request: Request) -> str:
    """The rest is read and thrown away: a browser that is cut off would only say so in English."""
    start = b""
    async for part in request.stream():
        start += part[: _FORM_BYTES - len(start)]
    found = _NAME.search(start)
    return found[1].decode(errors="replace") if found else "…"
