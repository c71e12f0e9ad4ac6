"""The other devices that have reached this server. In memory only, and it grants nothing."""

import math
import time
from typing import NamedTuple

MOST_DEVICES = 500
# In this order: Android also says Linux, and an iPad may call itself a Macintosh.
_KINDS = {
    "iPad": "iPad",
    "iPhone": "iPhone",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "iPad / Mac",
    "Windows": "Windows",
    "Linux": "Linux",
}


class Device(NamedTuple):
    address: str
    agent: str
    cookie: str

    @property
    def kind(self) -> str:
        return next((kind for mark, kind in _KINDS.items() if mark in self.agent), "")


class Devices:
    def __init__(self) -> None:
        self._by_address: dict[str, Device] = {}
        self.last_heard = -math.inf

    def note(self, device: Device, own_address: str) -> None:
        """This computer's own browser proves nothing about the network, whatever it typed."""
        is_own = device.address == own_address or device.address.startswith("127.")
        has_room = device.address in self._by_address or len(self._by_address) < MOST_DEVICES
        if not is_own:
            self.last_heard = time.monotonic()
        if has_room and not is_own:
            self._by_address[device.address] = device

    def seen(self) -> list[Device]:
        return list(self._by_address.values())

    def forget(self) -> None:
        self._by_address.clear()
        self.last_heard = -math.inf
