"""Signing in and out, the password, marks and downloads, each checked against the cookie."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from exercises.messages import YamsError
from trainer_app.long_jobs import Step, watching
from trainer_app.records.school import access
from trainer_app.records.school.password import (
    LONGEST,
    SHORTEST,
    has_password,
    may_choose_password,
    new_proof,
    set_password,
)
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage.store import StorageError
from trainer_app.teacher.shell.menu import MENU, SCOPE, path_of
from trainer_app.teacher.sign_in.password_throttle import PROOF_COOKIE, is_right_guess
from trainer_app.web.hosting import COOKIE, Site, site_of
from trainer_app.web.replies import PRIVATE, attachment, refusal_page, small_body
from trainer_app.web.throttle import TooSoonError

Form = Mapping[str, str]
# What an address says of where the teacher was, which signing in keeps.
_PLACE = (*SCOPE, "tab", "pupil")


def teacher_routes(base: str) -> list[BaseRoute]:
    downloads: dict[str, Step] = {}  # How far each browser's file is, by its cookie.

    async def sign_in(request: Request) -> Response:
        page = request.query_params.get("page", "")
        return await _with_form(
            site_of(request), request, page if page in MENU else "today", _sign_in
        )

    async def change_password(request: Request) -> Response:
        return await _with_form(site_of(request), request, "settings", _change_password)

    def sign_out(request: Request) -> Response:
        site, response = site_of(request), RedirectResponse(f"{base}/", 303, PRIVATE)
        site.forget_browser(response)
        with suppress(StorageError):
            access.sign_out(site.folder, request.cookies.get(COOKIE, ""))
        return response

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
        Route(f"{base}/yams/teacher/sign-in", sign_in, methods=["POST"]),
        Route(f"{base}/yams/teacher/password", change_password, methods=["POST"]),
        Route(f"{base}/yams/teacher/sign-out", sign_out, methods=["POST"]),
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


async def _with_form(
    site: Site, request: Request, page: str, handle: Callable[[Site, Request, Form], str]
) -> Response:
    """Go back to `page`, which says the outcome. Unless refused, the browser is signed in."""
    body = (await small_body(request) or b"").decode("utf-8", "replace")
    form = defaultdict(str, parse_qsl(body))
    place = {name: value for name, value in request.query_params.items() if name in _PLACE}

    def back(**outcome: object) -> Response:
        query = urlencode(place | outcome)
        address = f"{site.address.base}/{path_of(page)}" + (query and f"?{query}")
        return RedirectResponse(address, 303, PRIVATE)

    try:
        outcome = await run_in_threadpool(handle, site, request, form)
        response = back(password=outcome) if outcome else back()
        if outcome in ("", "changed"):
            await run_in_threadpool(_give_cookies, site, request, response)
    except TooSoonError as error:
        return back(password="wait", seconds=error.message.values["count"])
    except YamsError as error:
        return refusal_page(error, site.words, 507 if isinstance(error, StorageError) else 403)
    return response


def _give_cookies(site: Site, request: Request, response: Response) -> None:
    cookie = access.sign_in_teacher(site.folder, request.cookies.get(COOKIE, ""))
    site.set_cookie(response, cookie, seconds=None)  # It ends when the browser closes.
    site.set_cookie(response, new_proof(site.folder), PROOF_COOKIE)


def _sign_in(site: Site, request: Request, form: Form) -> str:
    """Check the password, or set the first one."""
    if has_password(site.folder):
        return "" if is_right_guess(site, request, form["password"]) else "wrong"
    if site.set_up is not SetUp.HOME or not may_choose_password(site.folder):
        raise YamsError("error.password_in_terminal")
    if fault := _fault_of_new(form):
        return fault
    set_password(site.folder, form["password"], only_first=True)
    return ""


def _change_password(site: Site, request: Request, form: Form) -> str:
    if not access.is_teacher(site.folder, request.cookies.get(COOKIE, "")):
        raise YamsError("error.teacher_only")
    if fault := _fault_of_new(form):
        return fault
    # A child may have found the page open.
    if not is_right_guess(site, request, form["current"]):
        return "wrong"
    set_password(site.folder, form["password"])
    return "changed"


def _fault_of_new(form: Form) -> str:
    if not SHORTEST <= len(form["password"]) <= LONGEST:
        return "length"
    return "" if form["password"] == form["again"] else "differ"
