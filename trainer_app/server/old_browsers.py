"""Streamlit's page is blank in an old browser. This adds a script that does better."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trainer_app.board_files import guard_script, in_each_language
from trainer_app.teacher.shell.menu import MENU, MOVED, path_of

# With these, the page could come compressed, in part or not at all.
_WITHHELD = (b"accept-encoding", b"if-modified-since", b"if-none-match", b"range")


class OldBrowsers:
    """A child is sent to the light page, and a teacher is told which browsers will do."""

    def __init__(self, app: ASGIApp, base: str) -> None:
        self.app = app
        to_light_page = guard_script("streamlit-page", lightPage=f"{base}/play")
        advice = guard_script(
            "streamlit-page", tooOld=in_each_language("browser.too_old_for_teacher")
        )
        self.guards = {base: to_light_page} | {
            f"{base}/{path_of(page)}": advice for page in (*MENU, *MOVED)
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        guard = scope.get("method") == "GET" and self.guards.get(scope["path"].rstrip("/"))
        if not guard:
            return await self.app(scope, receive, send)
        start: Message = {}
        parts: list[bytes] = []

        async def send_with_guard(message: Message) -> None:
            if message["type"] == "http.response.start":
                return start.update(message)
            parts.append(message.get("body", b""))
            if message.get("more_body"):
                return None
            # First in the page, so that it waits for none of Streamlit's 3 MB.
            page = b"".join(parts).replace(b"<head>", f"<head>{guard}".encode(), 1)
            MutableHeaders(scope=start)["content-length"] = str(len(page))
            await send(start)
            return await send({"type": "http.response.body", "body": page})

        headers = [header for header in scope["headers"] if header[0] not in _WITHHELD]
        return await self.app({**scope, "headers": headers}, receive, send_with_guard)
