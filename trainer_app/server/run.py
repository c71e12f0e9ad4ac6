"""Start the server, with options that suit children's data."""

import asyncio
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from streamlit.web.bootstrap import load_config_options

from trainer_app.collector import collect_less_often
from trainer_app.language.speech import spoken
from trainer_app.language.translation import Words, languages, words_in
from trainer_app.records.school.set_up import SetUp
from trainer_app.server.gate import Gate
from trainer_app.server.listener import Listener
from trainer_app.server.old_browsers import OldBrowsers
from trainer_app.server.pages import apologise, show_pages
from trainer_app.server.routes import all_routes
from trainer_app.server.upkeep import start_upkeep
from trainer_app.server.upload_limits import UploadLimits
from trainer_app.web.address import Address
from trainer_app.web.sites import Sites

_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.level": "warning",
    # A second click would otherwise run beside the first, and repeat it.
    "runner.fastReruns": False,
    # Python collects garbage as usual. One more full pass after each rerun would stall moves.
    "runner.postScriptGC": False,
    # Streamlit would look in the home folder, and fail each request where that is unreadable.
    "secrets.files": [],
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    # Streamlit would refuse a file in English. `UploadLimits` does that, and hands it none.
    "server.maxUploadSize": 100_000,
    "theme.base": "light",
    "theme.primaryColor": "#0b6b70",
    "theme.backgroundColor": "#fffdf7",
    "theme.secondaryBackgroundColor": "#f4eee0",
    "theme.textColor": "#2b2118",
}


class _Server(uvicorn.Server):
    """Takes its connections from our listener."""

    def __init__(self, config: uvicorn.Config, listener: Listener) -> None:
        super().__init__(config)
        self.listener = listener

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        state = {"server_state": self.server_state, "app_state": self.lifespan.state}
        self.listener.start(partial(protocol, config=self.config, **state))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.listener.stop()
        await super().shutdown()


def serve(
    sites: Sites, listener: Listener, pocket: Path | None, open_browser: bool, words: Words
) -> None:
    """`pocket` is the folder that `yams site` has built, if it is to be served too."""
    site, address = sites.front, sites.front.address
    _allow_many_connections()
    for language in languages():  # Loaded now, and not during a child's first question.
        spoken("1", words_in(language))

    @asynccontextmanager
    async def announce(_: st.App) -> AsyncIterator[None]:
        url = address.own_url
        print(words("cli.serving", url=url, folder=str(site.shared.root)), flush=True)
        if site.set_up is SetUp.CLASSROOM:
            urls = ", ".join(f"{url}/play" for url in address.pupils_urls())
            print(words("cli.tablets", urls=urls), flush=True)
        if open_browser and site.set_up is not SetUp.HOSTED:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        # What start-up loaded stays for good: collections need not walk it during a move.
        collect_less_often()
        start_upkeep(sites, words)
        yield
        for served in sites.in_use():
            served.folder.close()

    def stop() -> None:
        server.should_exit = True

    load_config_options(_options(address))
    app = st.App(
        partial(show_pages, sites),
        routes=all_routes(sites, pocket, stop),
        on_script_error=partial(apologise, sites),
        middleware=[
            Middleware(Gate, sites=sites),
            Middleware(UploadLimits),
            Middleware(OldBrowsers, address.base),
        ],
        lifespan=announce,
    )
    # A move hands the interpreter back at each disk call. With the usual 5 ms, it would wait
    # that long each time behind a page that is computing.
    sys.setswitchinterval(0.0002)
    config = uvicorn.Config(
        app,
        access_log=False,  # An address may hold a pupil's secret.
        # The quicker reader sets no limit to headers, so it needs the proxy of a large server.
        http="auto" if sites.directory else "h11",
        log_level="warning",
        loop="auto" if sites.directory else "asyncio",
        proxy_headers=False,
        timeout_graceful_shutdown=3,
        timeout_keep_alive=120,
        ws_per_message_deflate=False,
    )
    server = _Server(config, listener)
    with suppress(KeyboardInterrupt):
        server.run()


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
