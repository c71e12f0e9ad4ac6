"""The pocket edition that `yams site` has built. Its files are kept for this path alone."""

from pathlib import Path

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from trainer_app.server.light_page import FOR_GOOD, TYPES

_TYPES = {**TYPES, ".png": "image/png", ".bin": "application/octet-stream"}


class _Site(StaticFiles):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The packs and the tables are compressed already."""
        files = super().__call__
        is_text = scope["path"].endswith((".js", ".css", ".json", ".svg", ".ttf"))
        await (GZipMiddleware(files, compresslevel=5) if is_text else files)(scope, receive, send)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response, file = await super().get_response(path, scope), Path(path)
        if response.status_code == 200 and file.suffix in _TYPES:
            response.headers["content-type"] = _TYPES[file.suffix]
        if response.status_code in (200, 304) and file.parts[:1] == ("files",):
            response.headers["cache-control"] = FOR_GOOD
        if path == "card-worker.js":  # It stands at `join` and `play`, beside this folder.
            response.headers["service-worker-allowed"] = "../"
        return response


def pocket_routes(base: str, built: Path) -> list[BaseRoute]:
    async def without_slash(_: Request) -> Response:
        return RedirectResponse(f"{base}/pocket/")

    return [
        Route(f"{base}/pocket", without_slash),
        Mount(f"{base}/pocket", _Site(directory=built, html=True)),
    ]
