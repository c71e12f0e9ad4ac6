"""What the routes of the password's forms have in common."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from exercises.messages import YamsError
from trainer_app.records.school import access
from trainer_app.records.school.password import check_length, new_proof
from trainer_app.records.spaces.recovery import has_recovery_code, new_recovery_code
from trainer_app.records.storage.store import StorageError
from trainer_app.teacher.shell.menu import MENU, SCOPE, path_of
from trainer_app.teacher.sign_in.password_throttle import PROOF_COOKIE
from trainer_app.web.hosting import COOKIE, Site, end_sign_in, site_of
from trainer_app.web.replies import PRIVATE, small_body

Form = Mapping[str, str]
# What an address says of where the teacher was, which signing in keeps.
PLACE = (*SCOPE, "tab", "pupil", "key")
# Checking a password is slow, so a crowd of guesses must not take the threads of children's moves.
_THREADS = CapacityLimiter(4)


async def with_form(request: Request, handle: Callable[[Request, Form], Response]) -> Response:
    body = (await small_body(request) or b"").decode("utf-8", "replace")
    form = defaultdict(str, parse_qsl(body))
    return await to_thread.run_sync(handle, request, form, limiter=_THREADS)


def back_to_page(request: Request, **outcome: object) -> Response:
    """To the teacher's page that the request's address names, or else to Today."""
    query = request.query_params
    page = query["page"] if query.get("page") in MENU else "today"
    kept = urlencode({name: query[name] for name in PLACE if name in query} | outcome)
    address = f"{site_of(request).address.base}/{path_of(page)}" + (kept and f"?{kept}")
    return RedirectResponse(address, 303, PRIVATE)


def new_password_in(form: Form) -> str:
    check_length(form["password"])
    if form["password"] != form["again"]:
        raise YamsError("error.passwords_differ")
    return form["password"]


def signed_in(site: Site, request: Request, response: Response, teacher: str = "") -> Response:
    """Give the browser this teacher's cookies. An account with no recovery code gets one."""
    folder, old_cookie = site.folder, request.cookies.get(COOKIE, "")
    if site_of(request) is not site:
        end_sign_in(request)
    with suppress(StorageError):
        if site.shared.directory and not has_recovery_code(folder, teacher):
            site.recovery_codes[teacher] = new_recovery_code(folder, teacher)
    cookie = access.sign_in_teacher(folder, old_cookie, teacher)
    site.set_cookie(response, cookie, seconds=None)  # It ends when the browser closes.
    site.set_cookie(response, new_proof(folder, teacher), PROOF_COOKIE)
    return response
