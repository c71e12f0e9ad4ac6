"""The page that a class's tablet opens once, to be enrolled."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from exercises.messages import YamsError
from trainer_app.records.school.shared_tablets import class_to_enrol, enrol_tablet, find_tablet
from trainer_app.web.hosting import TABLET_COOKIE, Site, end_sign_in
from trainer_app.web.plain_pages import form, link, paragraph, plain_page
from trainer_app.web.replies import refusal_page
from trainer_app.web.sites import Sites


def tablet_route(sites: Sites) -> Route:
    def page(request: Request) -> Response:
        site = sites.of(key := request.query_params.get("key", ""))
        words = site.words
        try:
            if (class_name := class_to_enrol(site.folder, key)) is None:
                raise YamsError("enrol.ended")
            if request.method == "POST":
                return _enrol(site, request, key)
        except YamsError as error:
            return refusal_page(error, words, 403)
        # It takes a tap, so that a message app's preview of the link enrols nothing.
        title = f"{words('enrol.title')} {class_name}"
        return plain_page(words, title, paragraph(words("enrol.what")), form("", words("enrol.do")))

    return Route(f"{sites.front.address.base}/tablet", page, methods=["GET", "POST"])


def _enrol(site: Site, request: Request, key: str) -> Response:
    words, cookie = (
        site.words,
        enrol_tablet(site.folder, key, request.cookies.get(TABLET_COOKIE, "")),
    )
    tablet = find_tablet(site.folder, cookie)
    response = plain_page(
        words,
        words("enrol.tablet", number=tablet.number if tablet else ""),
        paragraph(words("enrol.done")),
        link(words("ways.play"), "play", "button main"),
    )
    site.set_cookie(response, cookie, TABLET_COOKIE)
    # The teacher may have signed in here to open the link.
    site.forget_browser(response)
    end_sign_in(request)
    return response
