"""On a server of many spaces: the front page, and where a visitor who is no teacher is led."""

from contextlib import suppress
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Match, Route
from starlette.types import Scope

from exercises.questions.calculations import multiply
from trainer_app.content import pips
from trainer_app.language.translation import languages, words_in
from trainer_app.pupil.visit import Visit
from trainer_app.records.storage.store import StorageError
from trainer_app.teacher.shell.menu import MENU, path_of
from trainer_app.web.hosting import COOKIE, TABLET_COOKIE, site_of
from trainer_app.web.plain_pages import link, paragraph, plain_page, visitors_words
from trainer_app.web.replies import PRIVATE

_THROW = (5, 4, 4, 4, 6)


class _ForStrangers(Route):
    """It takes any page that is left, so that only a teacher's browser loads Streamlit."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return super().matches(scope) if scope.get("is_stranger") else (Match.NONE, {})


def front_routes(base: str) -> list[BaseRoute]:
    """These come after all our other routes."""
    pages = {path_of(page): page for page in MENU}

    def lead_away(request: Request) -> Response:
        if page := pages.get(request.path_params["path"].rstrip("/")):
            query = urlencode({**request.query_params, "page": page})
            return RedirectResponse(f"{base}/sign-in?{query}", 303, PRIVATE)
        return RedirectResponse(f"{base}/", 303, PRIVATE)

    return [Route(f"{base}/", _front_page), _ForStrangers(f"{base}/{{path:path}}", lead_away)]


def _front_page(request: Request) -> Response:
    site, words, cookies = site_of(request), visitors_words(request), request.cookies
    address, pupil = site.address, None
    visit = Visit(site, cookies.get(COOKIE, ""), {}, cookies.get(TABLET_COOKIE, ""))
    with suppress(StorageError):
        if visit.tablet:
            return RedirectResponse(f"{address.base}/play", 303, PRIVATE)
        pupil = visit.find_pupil()
    ways = [
        *([(words("front.go_on", name=pupil.name), "play")] if pupil else []),
        (words("front.teacher"), f"teacher?lang={words.language}"),
        *([(words("front.no_school"), "pocket/")] if address.has_pocket else []),
    ]
    asked = words.of(multiply(4, 3).equation())
    choices = (link(words_in(one)("board.language"), f"?lang={one}") for one in languages())
    return plain_page(
        words,
        "Yams",
        paragraph(words("board.what")),
        f'<div class="throw">{"".join(map(_die, _THROW))}<b>{asked}</b></div>',
        *(link(*way, "button" if at else "button main") for at, way in enumerate(ways)),
        paragraph("" if pupil else words("front.card")),
        paragraph(address.run_by and words("front.run_by", who=address.run_by), "note"),
        f"<nav>{''.join(choices)}</nav>",
    )


def _die(face: int) -> str:
    dots = "".join(f'<circle cx="{x}" cy="{y}" r="9"/>' for x, y in pips()[str(face)])
    colour = "#f6bd2f" if _THROW.count(face) > 1 else "#fffefb"
    return (
        f'<svg viewBox="0 0 100 100" role="img" aria-label="{face}" fill="#2b2118">'
        f'<rect width="100" height="100" rx="20" fill="{colour}"/>{dots}</svg>'
    )
