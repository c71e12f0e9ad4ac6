"""Starts Firefox and speaks WebDriver BiDi to it, which needs no driver: Debian has none."""

import json
import os
import shutil
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from websocket import create_connection

# Under remote control Firefox turns off more by itself, but only once it has started.
# With no DNS, whatever is left cannot find its server. Tests reach theirs by 127.0.0.1.
OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.unified": False,
}
EVENTS = ["browsingContext.load", "browsingContext.downloadEnd", "log.entryAdded"]


class Firefox:
    def __init__(self, socket):
        self.socket, self.numbers = socket, count()
        self.events = []
        self.script_errors = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=EVENTS)

    def _receive(self):
        message = json.loads(self.socket.recv())
        if message["type"] == "event":
            self.events.append(message)
            if message["params"].get("type") == "javascript":
                self.script_errors.append(message["params"]["text"])
        return message

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := self._receive()).get("id") != number:
            pass
        assert reply["type"] == "success", f"{method}: {reply['message']}"
        return reply["result"]

    def call(self, context, function, argument):
        """What a function of the page resolves to, in BiDi's notation."""
        reply = self.send(
            "script.evaluate",
            expression=f"({function})({json.dumps(argument)})",
            target={"context": context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"]

    def wait_for(self, event):
        while not (found := [one for one in self.events if one["method"] == event]):
            self._receive()
        return found[0]["params"]


@contextmanager
def started_firefox(patience_s):
    program = shutil.which("firefox-esr") or "firefox"
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        downloads = {"browser.download.folderList": 2, "browser.download.dir": f"{profile}/saved"}
        Path(profile, "user.js").write_text(
            "".join(
                f'user_pref("{name}", {json.dumps(value)});\n'
                for name, value in (OFFLINE | downloads).items()
            )
        )
        command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        # The second lets the preferences replace the address of Mozilla's settings server.
        settings = {
            "HOME": profile,
            "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",
            "MOZ_CRASHREPORTER_DISABLE": "1",
        }
        with subprocess.Popen(command, env=os.environ | settings) as process:
            try:
                address = _address(process, Path(profile), patience_s)
                with closing(
                    create_connection(address, patience_s, suppress_origin=True)
                ) as socket:
                    yield Firefox(socket)
            finally:
                process.terminate()


def _address(process, profile, patience_s):
    deadline = time.monotonic() + patience_s
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(FileNotFoundError, ValueError):
            server = json.loads((profile / "WebDriverBiDiServer.json").read_text())
            return f"ws://{server['ws_host']}:{server['ws_port']}/session"
        time.sleep(0.05)
    raise RuntimeError("Firefox did not start.")
