"""The middleware that every request and WebSocket passes first."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from trainer_app.language.translation import languages, words_in
from trainer_app.records.school.access import is_teacher, new_secret, pupil_of_cookie
from trainer_app.records.spaces.directory import space_in
from trainer_app.records.storage.store import StorageError
from trainer_app.web.devices import Device
from trainer_app.web.hosting import COOKIE, TABLET_COOKIE, Site, site_of
from trainer_app.web.sites import Sites

# The browser itself then refuses to contact any other host, whatever a library tries.
_POLICY = (
    "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; "
    "frame-ancestors 'none'; form-action 'self'"
)


class Gate:
    """Refuses a foreign Host or Origin, finds the browser's space, and gives it a cookie."""

    def __init__(self, app: ASGIApp, sites: Sites) -> None:
        self.app = app
        self.sites, self.front = sites, sites.front

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if not self.front.address.accepts(
            request.headers.get("host", ""), request.headers.get("origin")
        ):
            text = "\n".join(words_in(language)("error.foreign") for language in languages())
            refusal = PlainTextResponse(text, 403) if scope["type"] == "http" else WebSocketClose()
            return await refusal(scope, receive, send)

        self._note_device(request)
        base = self.front.address.base
        if scope["type"] == "http" and base and scope["path"] in ("/", base):
            return await RedirectResponse(f"{base}/")(scope, receive, send)
        if scope["path"].startswith(f"{base}/_stcore/metrics"):  # Streamlit shows them to anyone.
            return await Response(status_code=404)(scope, receive, send)
        scope["site"] = await self._site_of(request)
        if scope["type"] == "websocket" and self.sites.directory and scope["site"] is self.front:
            return await WebSocketClose()(scope, receive, send)
        is_upload = "/_stcore/upload_file" in scope["path"]
        if is_upload or (self.sites.directory and "text/html" in request.headers.get("accept", "")):
            scope["is_stranger"] = not await run_in_threadpool(self._is_teacher, request)
        if is_upload and scope["is_stranger"]:
            return await Response(status_code=403)(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._add_headers(request, MutableHeaders(scope=message))
            await send(message)

        return await self.app(scope, receive, send_with_headers)

    async def _site_of(self, request: HTTPConnection) -> Site:
        """An enrolled tablet goes back to its class once another space's visitor has left."""
        cookie, tablet = (request.cookies.get(name, "") for name in (COOKIE, TABLET_COOKIE))
        site = await self.sites.find(cookie)
        is_away = self.sites.directory and tablet and space_in(tablet) != site.folder.space
        if is_away and not await run_in_threadpool(_is_someone, site, cookie):
            return await self.sites.find(tablet)
        return site

    def _is_teacher(self, request: HTTPConnection) -> bool:
        try:
            return is_teacher(site_of(request).folder, request.cookies.get(COOKIE, ""))
        except StorageError:
            return False

    def _note_device(self, request: HTTPConnection) -> None:
        if request.client and (own := request.scope.get("server")):
            agent, cookie = request.headers.get("user-agent", ""), request.cookies.get(COOKIE, "")
            self.front.devices.note(Device(request.client.host, agent, cookie), own[0])

    def _add_headers(self, request: HTTPConnection, headers: MutableHeaders) -> None:
        headers["x-content-type-options"] = "nosniff"
        # Without this, a browser would run the board of an older release from its cache.
        headers.setdefault("cache-control", "no-cache")
        # A redirect built from the request would name plain HTTP behind a proxy.
        own, public = f"http://{request.headers['host']}/", self.front.address.public_origin
        if public and (location := headers.get("location", "")).startswith(own):
            headers["location"] = f"{public}/{location.removeprefix(own)}"
        if not headers.get("content-type", "").startswith("text/html"):
            return
        headers["content-security-policy"] = _POLICY
        headers["cache-control"] = "no-store"  # The back button must ask again who is there.
        headers["referrer-policy"] = "same-origin"
        if COOKIE not in request.cookies and "set-cookie" not in headers:
            carrier = Response()
            self.front.set_cookie(carrier, new_secret())
            headers.append("set-cookie", carrier.headers["set-cookie"])


def _is_someone(site: Site, cookie: str) -> bool:
    try:
        return bool(pupil_of_cookie(site.folder, cookie)) or is_teacher(site.folder, cookie)
    except StorageError:
        return False
