"""Start the server, with options that suit children's data."""

import errno
import gc
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from functools import partial

import streamlit as st
import uvicorn
from filelock import FileLock, Timeout
from starlette.middleware import Middleware
from streamlit.web.bootstrap import load_config_options

from exercises.messages import YamsError, quoted
from trainer_app.language.speech import spoken
from trainer_app.language.translation import Words, languages, words_in
from trainer_app.records.school.password import has_password
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import finish_restoring
from trainer_app.server.gate import Gate
from trainer_app.server.health import health_route
from trainer_app.server.light_page import light_page_routes
from trainer_app.server.old_browsers import OldBrowsers
from trainer_app.server.pages import apologise, show_pages
from trainer_app.server.pupil_routes import pupil_routes
from trainer_app.teacher.routes import teacher_routes
from trainer_app.web.address import Address
from trainer_app.web.hosting import Site

USUAL_PORTS = range(8501, 8551)

_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.level": "warning",
    # Python collects garbage as usual. One more full pass after each rerun would stall moves.
    "runner.postScriptGC": False,
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "theme.base": "light",
    "theme.primaryColor": "#0b6b70",
    "theme.backgroundColor": "#fffdf7",
    "theme.secondaryBackgroundColor": "#f4eee0",
    "theme.textColor": "#2b2118",
}


def serve(
    folder: Folder, address: Address, any_port: bool, open_browser: bool, words: Words
) -> None:
    if address.is_beyond_loopback and not has_password(folder):
        raise YamsError("error.needs_password", host=quoted(address.host))
    ports = USUAL_PORTS if any_port else [address.port]
    with _only_server(folder), _listen(address.host, ports) as listener:
        site = Site(folder, replace(address, port=listener.getsockname()[1]))
        finish_restoring(folder)
        _allow_many_connections()
        site.games.catch_up()
        for language in languages():  # Loaded now, and not during a child's first question.
            spoken("1", words_in(language))

        @asynccontextmanager
        async def announce(_: st.App) -> AsyncIterator[None]:
            url = site.address.own_url
            print(words("cli.serving", url=url, folder=str(folder.root)), flush=True)
            if site.set_up is SetUp.CLASSROOM:
                urls = ", ".join(f"{url}/play" for url in site.address.pupils_urls())
                print(words("cli.tablets", urls=urls), flush=True)
            if open_browser and site.set_up is not SetUp.HOSTED:
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            # What start-up loaded stays for good: collections need not walk it during a move.
            gc.freeze()
            yield

        load_config_options(_options(site.address))
        app = st.App(
            partial(show_pages, site),
            routes=[
                *light_page_routes(site.address.base),
                *pupil_routes(site),
                *teacher_routes(site),
                health_route(site),
            ],
            on_script_error=partial(apologise, site),
            middleware=[
                Middleware(Gate, site=site),
                Middleware(OldBrowsers, site.address.base),
            ],
            lifespan=announce,
        )
        # A move hands the interpreter back at each disk call. With the usual 5 ms, it would wait
        # that long each time behind a page that is computing.
        sys.setswitchinterval(0.0002)
        config = uvicorn.Config(
            app,
            access_log=False,  # An address may hold a pupil's secret.
            log_level="warning",
            proxy_headers=False,
            timeout_graceful_shutdown=3,
            timeout_keep_alive=120,
            ws_per_message_deflate=False,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _options(address: Address) -> dict[str, object]:
    return {
        **_OPTIONS,
        "server.address": address.host,
        "server.port": address.port,
        "server.baseUrlPath": address.base.strip("/"),
        # For an origin that it does not know, Streamlit would ask the internet for its own address.
        "server.corsAllowedOrigins": [address.public_origin] if address.public_url else [],
    }


def _allow_many_connections() -> None:
    """Each child holds a few, and a desktop system allows a process only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(now, min(8192, most) if most > 0 else 8192), most)
            )


@contextmanager
def _only_server(folder: Folder) -> Iterator[None]:
    lock = FileLock(folder.root / "server.lock", timeout=0)
    with folder.writing():
        try:
            lock.acquire()
        except Timeout as error:
            raise YamsError("error.already_serving", folder=str(folder.root)) from error
    try:
        yield
    finally:
        lock.release()


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family, backlog=2048)
            # `App.run` leaves this off, and a reply's body then waits 40 ms behind its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise YamsError("error.bad_host", host=quoted(host)) from error
    raise YamsError("error.port_taken", port=ports[0])
