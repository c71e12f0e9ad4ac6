"""Signing in and out, and the downloads, each checked against the browser's cookie."""

from contextlib import suppress
from urllib.parse import parse_qs

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from exercises.messages import YamsError
from trainer_app.records.school import access
from trainer_app.records.school.password import (
    LONGEST,
    SHORTEST,
    has_password,
    is_password,
    set_password,
)
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage.folder import StorageError
from trainer_app.teacher.menu import MENU, path_of
from trainer_app.web.hosting import COOKIE, Site
from trainer_app.web.replies import PRIVATE, attachment, refusal_page, small_body
from trainer_app.web.throttle import TooSoonError

TEACHER_KEY = "teacher"


def teacher_routes(site: Site) -> list[BaseRoute]:
    base = site.address.base

    async def sign_in(request: Request) -> Response:
        form = parse_qs((await small_body(request) or b"").decode("utf-8", "replace"))
        password, again = (form.get(name, [""])[0] for name in ("password", "again"))
        page = request.query_params.get("page", "")
        address = f"{base}/" + path_of(page if page in MENU else "overview")
        try:
            if refused := await run_in_threadpool(_refusal, site, password, again):
                return RedirectResponse(f"{address}?refused={refused}", 303, PRIVATE)
            old = request.cookies.get(COOKIE, "")
            cookie = await run_in_threadpool(access.sign_in_teacher, site.folder, old)
        except YamsError as error:
            return refusal_page(error, site.words, 507 if isinstance(error, StorageError) else 403)
        response = RedirectResponse(address, 303, PRIVATE)
        site.set_cookie(response, cookie)
        return response

    def sign_out(request: Request) -> Response:
        response = RedirectResponse(f"{base}/", 303, PRIVATE)
        site.set_cookie(response, access.new_secret())  # This works on a full disk too.
        with suppress(StorageError):
            access.sign_out(site.folder, request.cookies.get(COOKIE, ""))
        return response

    def download(request: Request) -> Response:
        try:
            if not access.is_teacher(site.folder, request.cookies.get(COOKIE, ""), is_active=True):
                return refusal_page(YamsError("error.teacher_only"), site.words, 403)
            from trainer_app.teacher.downloads import make_file  # Loads pandas.

            return attachment(*make_file(site, request.path_params["file"], request.query_params))
        except YamsError as error:
            return refusal_page(error, site.words, 400)

    return [
        Route(f"{base}/yams/teacher/sign-in", sign_in, methods=["POST"]),
        Route(f"{base}/yams/teacher/sign-out", sign_out, methods=["POST"]),
        Route(f"{base}/yams/teacher/{{file}}", download),
    ]


def _refusal(site: Site, password: str, again: str) -> str | None:
    """Check the password, or set the first one."""
    if has_password(site.folder):
        try:
            is_right = site.password_guesses.guess(
                TEACHER_KEY, lambda: is_password(site.folder, password)
            )
        except TooSoonError:
            return "wait"
        return None if is_right else "wrong"
    if site.set_up is not SetUp.HOME:
        raise YamsError("error.password_in_terminal")
    if not SHORTEST <= len(password) <= LONGEST:
        return "length"
    if password != again:
        return "differ"
    set_password(site.folder, password, only_first=True)
    return None
