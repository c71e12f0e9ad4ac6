"""The forms on the teacher's pages that ask for the password, and signing out."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from exercises.messages import YamsError
from trainer_app.records.school import access
from trainer_app.records.school.password import has_password, may_choose_password, set_password
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.spaces.accounts import account_in, get_account
from trainer_app.records.spaces.recovery import new_recovery_code
from trainer_app.records.storage.store import StorageError
from trainer_app.teacher.sign_in.password_throttle import is_right_guess
from trainer_app.teacher.sign_in.posting import (
    Form,
    back_to_page,
    new_password_in,
    signed_in,
    with_form,
)
from trainer_app.web.hosting import COOKIE, Site, end_sign_in, site_of
from trainer_app.web.plain_pages import link, paragraph, plain_page
from trainer_app.web.replies import PRIVATE, refusal_page

# The refusals that the page shows beside its form, by their name in its address.
OUTCOMES = {
    "error.password_wrong": "wrong",
    "error.password_length": "length",
    "error.passwords_differ": "differ",
    "error.too_soon": "wait",
}
_Handler = Callable[[Site, Request, Form], Response]


def password_routes(base: str) -> list[BaseRoute]:
    def posted(name: str, handle: _Handler) -> Route:
        def reply(request: Request, form: Form) -> Response:
            site = site_of(request)
            try:
                return handle(site, request, form)
            except YamsError as error:
                key, values = error.message.key, error.message.values
                if key not in OUTCOMES:
                    status = 507 if isinstance(error, StorageError) else 403
                    return refusal_page(error, site.words, status)
                wait = {"seconds": values["count"]} if "count" in values else {}
                return back_to_page(request, form=name, password=OUTCOMES[key], **wait)

        async def endpoint(request: Request) -> Response:
            return await with_form(request, reply)

        return Route(f"{base}/yams/teacher/{name}", endpoint, methods=["POST"])

    return [
        posted("sign-in", _sign_in),
        posted("password", _change_password),
        posted("new-code", _new_recovery_code),
        posted("delete-space", _delete_space),
        Route(f"{base}/yams/teacher/recovery-code", _recovery_code),
        Route(f"{base}/yams/teacher/sign-out", _sign_out, methods=["POST"]),
    ]


def _sign_in(site: Site, request: Request, form: Form) -> Response:
    """Check the one folder's password, or set its first one."""
    if site.shared.directory:  # There a teacher gives their name too, on another page.
        raise YamsError("error.teacher_only")
    if has_password(site.folder):
        if not is_right_guess(site, request, form["password"]):
            raise YamsError("error.password_wrong")
    elif site.set_up is SetUp.HOME and may_choose_password(site.folder):
        set_password(site.folder, new_password_in(form), only_first=True)
    else:
        raise YamsError("error.password_in_terminal")
    return signed_in(site, request, back_to_page(request))


def _sign_out(request: Request) -> Response:
    site = site_of(request)
    response = RedirectResponse(f"{site.address.base}/", 303, PRIVATE)
    site.forget_browser(response)
    end_sign_in(request)
    return response


def _change_password(site: Site, request: Request, form: Form) -> Response:
    _teacher_of(site, request)
    password = new_password_in(form)
    set_password(site.folder, password, teacher=(teacher := _proven(site, request, form)))
    response = back_to_page(request, form="password", password="changed")
    return signed_in(site, request, response, teacher)


def _new_recovery_code(site: Site, request: Request, form: Form) -> Response:
    if not site.shared.directory:
        raise YamsError("error.bad_request")
    teacher = _proven(site, request, form)
    site.recovery_codes[teacher] = new_recovery_code(site.folder, teacher)
    return back_to_page(request)


def _recovery_code(request: Request) -> Response:
    """A page to print."""
    site = site_of(request)
    words, directory = site.words, site.shared.directory
    try:
        code = site.recovery_codes.get(teacher := _teacher_of(site, request))
        if not code or not directory:
            raise YamsError("recovery.not_kept")
        name = get_account(directory, teacher).name
    except YamsError as error:
        return refusal_page(error, words, 403)
    return plain_page(
        words,
        words("recovery.title"),
        paragraph(words("recovery.whose", name=name)),
        paragraph(code, "code"),
        paragraph(words("recovery.how", url=f"{site.address.public_url}/recovery")),
        link(words("recovery.print"), "javascript:print()", "button main"),
        f"<nav>{link(words('notice.back'), 'javascript:history.back()')}</nav>",
    )


def _delete_space(site: Site, request: Request, form: Form) -> Response:
    directory, space, words = site.shared.directory, site.folder.space, site.words
    if not directory or not form["sure"]:
        raise YamsError("error.bad_request")
    if _proven(site, request, form) != account_in(directory, space).id:
        raise YamsError("error.changed_meanwhile")
    site.folder.close()
    directory.erase(space)
    return plain_page(words, words("space.deleted"), link("Yams", f"{site.address.base}/"))


def _teacher_of(site: Site, request: Request) -> str:
    if teacher := access.teacher_of_cookie(site.folder, request.cookies.get(COOKIE, "")):
        return teacher
    raise YamsError("error.teacher_only")


def _proven(site: Site, request: Request, form: Form) -> str:
    """The teacher, who has given their password again: a child may have found the page open."""
    teacher = _teacher_of(site, request)
    if not is_right_guess(site, request, form["current"], teacher if site.shared.directory else ""):
        raise YamsError("error.password_wrong")
    return teacher
