"""Marks, grades and downloads, each checked against the cookie."""

from collections.abc import Callable, Mapping
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from exercises.messages import YamsError
from trainer_app.records.school import access
from trainer_app.records.storage.folder import Folder
from trainer_app.teacher.routes.grades import receive_grades
from trainer_app.web.address import Address
from trainer_app.web.downloading import Download, step_of
from trainer_app.web.hosting import COOKIE, Site, site_of
from trainer_app.web.replies import PRIVATE, Content, refusal_page, small_body

_Receiver = Callable[[Site, bytes], Mapping[str, object]]


def teacher_routes(base: str) -> list[BaseRoute]:
    def download(request: Request) -> Response:
        site, cookie = site_of(request), request.cookies.get(COOKIE, "")
        refuse = partial(refusal_page, words=site.words, status=400)

        try:
            if not access.is_teacher(site.folder, cookie, is_active=True):
                return refusal_page(YamsError("error.teacher_only"), site.words, 403)
        except YamsError as error:
            return refuse(error)
        asked = request.path_params["file"], request.query_params
        return Download(partial(_make_file, site.folder, site.address, *asked), refuse)

    async def change(receive: _Receiver, request: Request) -> Response:
        body, cookie = await small_body(request) or b"", request.cookies.get(COOKIE, "")
        return await run_in_threadpool(_store, receive, site_of(request), cookie, body)

    async def marks(request: Request) -> Response:
        return await change(_receive_marks, request)

    async def grades(request: Request) -> Response:
        return await change(receive_grades, request)

    def progress(request: Request) -> Response:
        step = step_of(request.cookies.get(COOKIE, ""))
        if step is None:
            return JSONResponse(None, headers=PRIVATE)
        text = site_of(request).words(step.doing, percent=step.percent)
        return JSONResponse({"text": text, "percent": step.percent}, headers=PRIVATE)

    return [
        Route(f"{base}/yams/teacher/marks", marks, methods=["POST"]),
        Route(f"{base}/yams/teacher/grades", grades, methods=["POST"]),
        Route(f"{base}/yams/teacher/progress", progress),
        Route(f"{base}/yams/teacher/{{file}}", download),
    ]


def _make_file(
    folder: Folder, address: Address, file: str, query: QueryParams
) -> tuple[str, Content]:
    from trainer_app.teacher.routes.downloads import make_file  # Loads pandas.

    return make_file(Site(folder, address), file, query)


def _receive_marks(site: Site, body: bytes) -> Mapping[str, object]:
    from trainer_app.teacher.routes.marking import receive_marks  # Loads the printing.

    return receive_marks(site.folder, body)


def _store(receive: _Receiver, site: Site, cookie: str, body: bytes) -> Response:
    try:
        if not access.is_teacher(site.folder, cookie, is_active=True):
            return JSONResponse({"error": site.words("error.teacher_only")}, 403, PRIVATE)
        reply = receive(site, body)
    except YamsError as error:
        return JSONResponse({"error": site.words.of(error.message)}, 400, PRIVATE)
    return JSONResponse({"error": "", **reply}, headers=PRIVATE)
