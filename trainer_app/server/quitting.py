"""The route by which the teacher stops the app."""

from collections.abc import Callable
from contextlib import suppress

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from exercises.messages import YamsError
from trainer_app.records.school import access
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage.store import StorageError
from trainer_app.web.hosting import COOKIE, Site
from trainer_app.web.plain_pages import paragraph, plain_page
from trainer_app.web.replies import refusal_page


def quit_route(site: Site, stop: Callable[[], None]) -> Route:
    def quit_app(request: Request) -> Response:
        words, cookie = site.words, request.cookies.get(COOKIE, "")
        if site.set_up is SetUp.HOSTED:  # No teacher could start it again.
            return Response(status_code=404)
        try:
            if not access.is_teacher(site.folder, cookie):
                return refusal_page(YamsError("error.teacher_only"), words, 403)
        except StorageError as error:
            return refusal_page(error, words, 507)
        with suppress(StorageError):
            access.sign_out(site.folder, cookie)
        response = plain_page(words, words("quit.stopped"), paragraph(words("quit.again")))
        response.background = BackgroundTask(stop)
        return response

    return Route(f"{site.address.base}/yams/teacher/quit", quit_app, methods=["POST"])
