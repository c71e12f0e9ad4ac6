"""Marks and downloads, each checked against the cookie."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from exercises.messages import YamsError
from trainer_app.long_jobs import Step, watching
from trainer_app.records.school import access
from trainer_app.web.hosting import COOKIE, Site, site_of
from trainer_app.web.replies import PRIVATE, attachment, refusal_page, small_body


def teacher_routes(base: str) -> list[BaseRoute]:
    downloads: dict[str, Step] = {}  # How far each browser's file is, by its cookie.

    def download(request: Request) -> Response:
        site, cookie = site_of(request), request.cookies.get(COOKIE, "")
        try:
            if not access.is_teacher(site.folder, cookie, is_active=True):
                return refusal_page(YamsError("error.teacher_only"), site.words, 403)
            downloads[cookie] = Step("job.starting", 0)
            from trainer_app.teacher.routes.downloads import make_file  # Loads pandas.

            with watching(lambda step: downloads.update({cookie: step})):
                name, content = make_file(site, request.path_params["file"], request.query_params)
            return attachment(name, content)
        except YamsError as error:
            return refusal_page(error, site.words, 400)
        finally:
            downloads.pop(cookie, None)

    async def marks(request: Request) -> Response:
        body, cookie = await small_body(request) or b"", request.cookies.get(COOKIE, "")
        return await run_in_threadpool(_store_marks, site_of(request), cookie, body)

    def progress(request: Request) -> Response:
        step = downloads.get(request.cookies.get(COOKIE, ""))
        if step is None:
            return JSONResponse(None, headers=PRIVATE)
        text = site_of(request).words(step.doing, percent=step.percent)
        return JSONResponse({"text": text, "percent": step.percent}, headers=PRIVATE)

    return [
        Route(f"{base}/yams/teacher/marks", marks, methods=["POST"]),
        Route(f"{base}/yams/teacher/progress", progress),
        Route(f"{base}/yams/teacher/{{file}}", download),
    ]


def _store_marks(site: Site, cookie: str, body: bytes) -> Response:
    try:
        if not access.is_teacher(site.folder, cookie, is_active=True):
            return JSONResponse({"error": site.words("error.teacher_only")}, 403, PRIVATE)
        from trainer_app.teacher.routes.marking import receive_marks  # Loads the printing.

        receive_marks(site.folder, body)
    except YamsError as error:
        return JSONResponse({"error": site.words.of(error.message)}, 400, PRIVATE)
    return JSONResponse({"error": ""}, headers=PRIVATE)
