"""The board on a plain page, and its files: compressed, and cached until the next release."""

import gzip
from functools import cache
from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from trainer_app.board_files import board_files, plain_page, projector_files, release_of, scripts_of

# Not from `mimetypes`: the Windows registry may call a module text/plain, which does not run.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
FOR_GOOD = "public, max-age=31536000, immutable"


@cache
def files_path() -> str:
    """Where this release's files are, from the app's home."""
    return f"yams/files/{release_of(_served())}"


def light_page_routes(base: str) -> list[BaseRoute]:
    files = _served()
    compressed = {path: gzip.compress(content, mtime=0) for path, content in files.items()}
    markup = _page(f"{base}/{files_path()}")

    async def page(_: Request) -> Response:
        return HTMLResponse(markup)

    async def without_slash(_: Request) -> Response:
        return RedirectResponse(f"{base}/play")

    async def file(request: Request) -> Response:
        path = request.path_params["path"]
        if path not in files:
            return Response(status_code=404)
        # A page left open during an upgrade still gets its pictures, but must not keep them.
        is_current = files_path().endswith(f"/{request.path_params['release']}")
        headers = {
            "cache-control": FOR_GOOD if is_current else "no-store",
            "content-type": TYPES[PurePosixPath(path).suffix],
            "vary": "accept-encoding",
        }
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(files[path], headers=headers)
        return Response(compressed[path], headers={**headers, "content-encoding": "gzip"})

    return [
        Route(f"{base}/play", page),
        Route(f"{base}/play/", without_slash),
        Route(f"{base}/yams/files/{{release}}/{{path:path}}", file),
    ]


def _served() -> dict[str, bytes]:
    return {**board_files(), **projector_files()}


def _page(files: str) -> str:
    """Names what the first screen needs, so that it is all fetched at once."""
    head = (
        f'<link rel="preload" as="style" href="{files}/board.css">'
        f'<link rel="preload" as="fetch" crossorigin href="{files}/catalogue.json">'
        f'<link rel="preload" as="font" crossorigin href="{files}/font.ttf">'
    )
    head += "".join(
        f'<link rel="modulepreload" href="{files}/{path}">'
        for path in sorted(scripts_of("hosts/light-page.js"))
    )
    return plain_page(f"{files}/board/hosts/light-page.js", head)
