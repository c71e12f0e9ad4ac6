"""On a server of many spaces, the pages that a teacher sees before they are signed in."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from exercises.messages import YamsError
from trainer_app.language.translation import Words
from trainer_app.records.school.time_zone import zone_names
from trainer_app.records.spaces.accounts import LONGEST_NAME, add_account, find_account, id_of
from trainer_app.records.spaces.directory import Directory
from trainer_app.records.spaces.invitations import open_invitation
from trainer_app.records.spaces.recovery import recover
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.check import NEEDS_REBUILDING
from trainer_app.teacher.sign_in.fields import new_password_fields, password_field
from trainer_app.teacher.sign_in.password_throttle import is_right_guess
from trainer_app.teacher.sign_in.posting import (
    Form,
    back_to_page,
    new_password_in,
    signed_in,
    with_form,
)
from trainer_app.web.hosting import Site
from trainer_app.web.plain_pages import field, form, link, paragraph, plain_page, visitors_words
from trainer_app.web.replies import PRIVATE
from trainer_app.web.sites import Sites
from trainer_app.web.throttle import TooSoonError

_ZONE = (
    '<input type="hidden" name="zone" id="zone"><script>'
    'document.getElementById("zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone'
    "</script>"
)
# A page's title and its parts.
_Page = tuple[str, list[str]]


def account_routes(sites: Sites) -> list[BaseRoute]:
    def route(
        path: str,
        draw: Callable[[Sites, Request, Form], _Page],
        handle: Callable[[Sites, Request, Form], Response],
    ) -> Route:
        def reply(request: Request, sent: Form) -> Response:
            words, refusal, status = visitors_words(request), "", 200
            try:
                if request.method == "POST":
                    return handle(sites, request, sent)
            except YamsError as error:
                refusal, status = words.of(error.message), _status_of(error)
                if error.message.key in NEEDS_REBUILDING:
                    refusal += f" {words('space.repair')}"
            try:
                title, parts = draw(sites, request, sent)
            except YamsError as error:
                refusal, status = words.of(error.message), _status_of(error)
                title, parts = "Yams", [link(words("front.teacher"), _to("sign-in", words))]
            return plain_page(words, title, paragraph(refusal, "warning"), *parts, status=status)

        async def endpoint(request: Request) -> Response:
            return await with_form(request, reply)

        return Route(f"{sites.front.address.base}/{path}", endpoint, methods=["GET", "POST"])

    return [
        route("sign-in", _sign_in_page, _sign_in),
        route("invitation", _invitation_page, _join),
        route("recovery", _recovery_page, _recover),
    ]


def _sign_in_page(sites: Sites, request: Request, sent: Form) -> _Page:
    words = visitors_words(request)
    password = password_field("password", words("sign_in.password"))
    links = link(words("account.forgotten"), _to("recovery", words)) + link(
        "Yams", _to("./", words)
    )
    return words("room.title"), [
        form("", words("sign_in.enter"), _name_field(words("account.name"), sent), password),
        paragraph(words("account.none"), "note"),
        f"<nav>{links}</nav>",
    ]


def _sign_in(sites: Sites, request: Request, sent: Form) -> Response:
    site, teacher = _site_named(sites, sent)
    if not is_right_guess(site, request, sent["password"], teacher):
        raise YamsError("account.wrong")
    return signed_in(site, request, back_to_page(request), teacher)


def _invitation_page(sites: Sites, request: Request, sent: Form) -> _Page:
    words, run_by = visitors_words(request), sites.front.address.run_by
    host = open_invitation(_directory(sites), request.query_params.get("key", "")).host
    name = _name_field(words("account.choose_name"), sent)
    passwords = new_password_fields(words("sign_in.password"), words)
    return words("welcome.title"), [
        paragraph(words("account.invited_by", name=host) if host else words("account.invited")),
        form("", words("sign_in.go_on"), name, passwords, _ZONE),
        paragraph(run_by and words("front.run_by", who=run_by), "note"),
    ]


def _join(sites: Sites, request: Request, sent: Form) -> Response:
    directory, key = _directory(sites), request.query_params.get("key", "")
    settings = {
        "language": visitors_words(request).language,
        "zone": sent["zone"] if sent["zone"] in zone_names() else "",
    }
    try:
        add_account(directory, sent["name"], new_password_in(sent), key, **settings)
    except YamsError:
        # A double click sends the form twice, and the browser shows only the second reply.
        account = find_account(directory, sent["name"])
        if not account or account.invitation != digest(key):
            raise
        site, teacher = _site_named(sites, sent)
        if not is_right_guess(site, request, sent["password"], teacher):
            raise
    site, teacher = _site_named(sites, sent)
    return signed_in(site, request, _to_today(site), teacher)


def _recovery_page(sites: Sites, request: Request, sent: Form) -> _Page:
    words, run_by = visitors_words(request), sites.front.address.run_by
    fields = (
        _name_field(words("account.name"), sent),
        field(words("recovery.code"), "code", value=sent["code"], autocomplete="off", maxlength=60),
        new_password_fields(words("sign_in.new"), words),
    )
    return words("account.forgotten"), [
        form("", words("sign_in.save"), *fields),
        paragraph(words("recovery.no_code"), "note"),
        paragraph(run_by and words("front.run_by", who=run_by), "note"),
    ]


def _recover(sites: Sites, request: Request, sent: Form) -> Response:
    """The code is too long to guess, so tries are not slowed."""
    site, teacher = _site_named(sites, sent)
    password = new_password_in(sent)
    try:
        recover(site.folder, teacher, sent["code"], password)
    except YamsError:
        with suppress(YamsError):  # The form may have been sent twice.
            return _sign_in(sites, request, sent)
        raise
    return signed_in(site, request, _to_today(site), teacher)


def _site_named(sites: Sites, sent: Form) -> tuple[Site, str]:
    """The teacher's site and id. A name that is nobody's leads to the empty site."""
    account = find_account(_directory(sites), sent["name"])
    return sites.of(account.space if account else ""), id_of(sent["name"])[:200]


def _directory(sites: Sites) -> Directory:
    assert sites.directory
    return sites.directory


def _name_field(label: str, sent: Form) -> str:
    options = {"autocomplete": "username", "autocapitalize": "none", "maxlength": LONGEST_NAME}
    return field(label, "name", value=sent["name"], **options)


def _to(path: str, words: Words) -> str:
    return f"{path}?{urlencode({'lang': words.language})}"


def _to_today(site: Site) -> Response:
    return RedirectResponse(f"{site.address.base}/teacher", 303, PRIVATE)


def _status_of(error: YamsError) -> int:
    return {TooSoonError: 429, StorageError: 507}.get(type(error), 403)
