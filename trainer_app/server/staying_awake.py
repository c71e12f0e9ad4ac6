"""The computer does not go to sleep by itself while tablets use it. Its screen may go dark."""

import ctypes
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from trainer_app.web.devices import Devices

# A tablet says nothing between two moves, and a child may think or listen for long.
SILENCE_SECONDS = 15 * 60
_CONTINUOUS, _SYSTEM_REQUIRED = 0x80000000, 0x1
_CAFFEINATE = ("caffeinate", "-i")
_INHIBIT = ("systemd-inhibit", "--what=idle:sleep", "--who=Yams", "--why=Tablets are connected")


class StayingAwake:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._request: ExitStack | None = None

    def follow(self) -> None:
        """Always from the same thread, to which Windows ties the request."""
        is_needed = time.monotonic() - self._devices.last_heard < SILENCE_SECONDS
        if is_needed and not self._request:
            self._request = ExitStack()
            with suppress(OSError):  # Not every Linux has systemd.
                self._request.enter_context(_awake())
        elif self._request and not is_needed:
            self._request.close()
            self._request = None


@contextmanager
def _awake() -> Iterator[None]:
    if sys.platform == "win32":
        ask = ctypes.windll.kernel32.SetThreadExecutionState
        ask(ctypes.c_uint(_CONTINUOUS | _SYSTEM_REQUIRED))
        yield
        ask(ctypes.c_uint(_CONTINUOUS))
    else:
        # The request lasts as long as `cat`, which ends when its pipe closes, even after a crash.
        command = [*(_CAFFEINATE if sys.platform == "darwin" else _INHIBIT), "cat"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
        ):
            yield
