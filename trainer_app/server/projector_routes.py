"""The projector's page, and the route that it posts to. Both sign the teacher out."""

import json
import secrets
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from exercises.messages import YamsError
from exercises.play.projection import after_steps, taken_back
from trainer_app.board_files import plain_page
from trainer_app.projector.address import PATH, projection_at
from trainer_app.projector.view import projector_view
from trainer_app.pupil.visit import View
from trainer_app.records.school import access
from trainer_app.records.storage.store import StorageError
from trainer_app.server.light_page import files_path
from trainer_app.web.hosting import COOKIE, Site, site_of
from trainer_app.web.replies import PRIVATE, refusal_page, small_body


def projector_routes(base: str) -> list[BaseRoute]:
    markup = plain_page(f"{base}/{files_path()}/board/projector/main.js")

    def page(request: Request) -> Response:
        site, query = site_of(request), dict(request.query_params)
        response: Response = HTMLResponse(markup)
        if "seed" not in query:
            # With its seed in the address, a reload never rolls again.
            seeded = urlencode({**query, "seed": secrets.token_hex(6)})
            response = RedirectResponse(f"{base}/{PATH}?{seeded}", 303, PRIVATE)
        try:
            projection_at(site.folder, query)
        except YamsError as error:
            response = refusal_page(error, site.words, 400)
        return _without_teacher(site, request, response)

    def reply(request: Request, body: bytes) -> Response:
        site = site_of(request)
        try:
            response = JSONResponse(_view(site, body), headers=PRIVATE)
        except YamsError as error:
            response = JSONResponse({"error": site.words.of(error.message)}, 400, PRIVATE)
        return _without_teacher(site, request, response)

    async def post(request: Request) -> Response:
        return await run_in_threadpool(reply, request, await small_body(request) or b"")

    return [Route(f"{base}/{PATH}", page), Route(f"{base}/yams/{PATH}", post, methods=["POST"])]


def _view(site: Site, body: bytes) -> View:
    with suppress(json.JSONDecodeError, UnicodeDecodeError, RecursionError):
        match json.loads(body):
            case {"query": str(query), "steps": str(steps)}:
                start = projection_at(site.folder, dict(parse_qsl(query)))
                view = projector_view(after_steps(start, steps), site.words)
                return {**view, "steps": steps, "takenBack": taken_back(steps)}
    raise YamsError("error.bad_request")


def _without_teacher(site: Site, request: Request, response: Response) -> Response:
    """Whoever walks up to the projector must find the teacher's pages closed."""
    cookie = request.cookies.get(COOKIE, "")
    with suppress(StorageError):
        if access.is_teacher(site.folder, cookie):
            site.forget_browser(response)
            access.sign_out(site.folder, cookie)
    return response
