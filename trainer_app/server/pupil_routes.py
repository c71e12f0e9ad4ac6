"""The route that the board posts to, and the pupils' links."""

from functools import partial

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from exercises.messages import YamsError
from trainer_app.pupil.replying import Reply, for_a_child, refusal, respond, status_of
from trainer_app.pupil.visit import Visit
from trainer_app.records.school import access
from trainer_app.records.school.pupils import find_pupil
from trainer_app.records.storage.store import StorageError
from trainer_app.server.family_files import make_file
from trainer_app.server.move_threads import MoveThreads
from trainer_app.web.downloading import Download
from trainer_app.web.hosting import COOKIE, TABLET_COOKIE, end_sign_in, site_of
from trainer_app.web.replies import PRIVATE, refusal_page, small_body
from trainer_app.web.sites import Sites

FAMILY_COOKIE = "yams-family"


def pupil_routes(sites: Sites) -> list[BaseRoute]:
    base = sites.front.address.base
    threads = MoveThreads()

    async def post(request: Request) -> Response:
        site, body = site_of(request), await small_body(request)
        if body is None:
            too_long = Visit(site, "", {}), YamsError("error.bad_request"), 413
            return _response(await threads.run(site.folder.space, partial(refusal, *too_long)))
        cookie = request.cookies.get(COOKIE, "")
        tablet = request.cookies.get(TABLET_COOKIE, "")
        kept = request.cookies.get(FAMILY_COOKIE, "")
        replying = partial(respond, site, cookie, body, tablet, kept, sites.of)
        response = _response(reply := await threads.run(site.folder.space, replying))
        # Each change of player gives the kept cards another year.
        if reply.kept_cards != kept or (kept and reply.cookie != cookie):
            site.set_cookie(response, reply.kept_cards, FAMILY_COOKIE)
        if reply.cookie != cookie:
            site.set_cookie(response, reply.cookie)
            if tablet:  # A tablet that is in use stays enrolled from year to year.
                site.set_cookie(response, tablet, TABLET_COOKIE)
        return response

    def join(request: Request) -> Response:
        site = sites.of(key := request.query_params.get("key", ""))
        cookies = request.cookies
        visit = Visit(site, cookies.get(COOKIE, ""), {}, cookies.get(TABLET_COOKIE, ""))
        # The child must not go on under the name of whoever played here last.
        if site_of(request) is not site:
            end_sign_in(request)
        try:
            pupil = find_pupil(site.folder, access.pupil_of_link(site.folder, key) or "")
            if pupil is None:
                access.sign_out(site.folder, visit.cookie)
                return RedirectResponse(f"{base}/play?link=old", 303, PRIVATE)
            visit.sign_in(pupil)
        except StorageError as error:
            return refusal_page(for_a_child(error), visit.words, 507)
        response = RedirectResponse(f"{base}/play", 303, PRIVATE)
        site.set_cookie(response, visit.cookie)
        return response

    def download(request: Request) -> Response:
        visit = Visit(site_of(request), request.cookies.get(COOKIE, ""), request.query_params)

        def refuse(error: YamsError) -> Response:
            return refusal_page(for_a_child(error), visit.words, status_of(error))

        try:
            asked = visit.folder, visit.pupil, request.path_params["file"]
        except YamsError as error:
            return refuse(error)
        return Download(partial(make_file, *asked), refuse, visit.pupil.id)

    return [
        Route(f"{base}/yams/mine/{{file}}", download),
        Route(f"{base}/yams/play", post, methods=["POST"]),
        Route(f"{base}/join", join),
    ]


def _response(reply: Reply) -> Response:
    return JSONResponse(reply.table, reply.status, PRIVATE)
