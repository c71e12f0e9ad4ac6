"""Where the app listens, and what that means for who gets in (docs/set-ups.md)."""

import re
import socket
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from exercises.messages import YamsError, quoted
from trainer_app.records.school.set_up import SetUp

THIS_COMPUTER = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
LOOPBACK_NAMES = ("localhost", THIS_COMPUTER, "::1")
_WILDCARDS = (EVERY_NETWORK, "::")


@dataclass(frozen=True)
class Address:
    host: str = THIS_COMPUTER
    port: int = 8501
    public_url: str = ""
    is_classroom: bool = False
    # Whether the pocket edition is served too, at `pocket/`.
    has_pocket: bool = False
    # Who runs the server, and how to reach them.
    run_by: str = ""

    @property
    def set_up(self) -> SetUp:
        if self.public_url:
            return SetUp.HOSTED
        return SetUp.CLASSROOM if self.is_classroom or self.is_beyond_loopback else SetUp.HOME

    @property
    def is_beyond_loopback(self) -> bool:
        return self.host not in LOOPBACK_NAMES

    @property
    def has_switch(self) -> bool:
        """Whether a page may open and close it. A proxy or one chosen address stays as it is."""
        return not self.public_url and self.host in ("localhost", THIS_COMPUTER, EVERY_NETWORK)

    @cached_property
    def base(self) -> str:
        """The sub-path that every route is under: empty, or like `/yams`."""
        return urlsplit(self.public_url).path

    @property
    def public_origin(self) -> str:
        return self.public_url.removesuffix(self.base)

    @property
    def own_url(self) -> str:
        """For a browser on this computer."""
        return self.public_url or self._url(THIS_COMPUTER if self.host in _WILDCARDS else self.host)

    def pupils_urls(self) -> list[str]:
        """What the children's devices may reach the app by, the likeliest first."""
        if self.public_url or self.host not in _WILDCARDS:
            return [self.own_url]
        found = [
            ip_address(ip.ip)
            for card in ifaddr.get_adapters()
            for ip in card.ips
            if isinstance(ip.ip, str)
        ]
        # Containers and virtual machines usually take 172.16/12, and school networks the others.
        usable = sorted(
            (ip for ip in found if not ip.is_loopback and not ip.is_link_local),
            key=lambda ip: (not ip.is_private, str(ip).startswith("172.")),
        )
        return [self._url(str(ip)) for ip in usable] or [self.own_url]

    def accepts(self, host_header: str, origin: str | None) -> bool:
        """Whether a request is meant for this app and comes from one of its own pages."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        if self.public_url:
            own_names = (*LOOPBACK_NAMES, self.host, urlsplit(self.public_url).hostname)
            return name in own_names and origin in (None, self.public_origin)
        return self._is_own_name(name) and origin in (None, f"http://{host_header}")

    def _is_own_name(self, name: str) -> bool:
        if name in (*LOOPBACK_NAMES, self.host.lower()):
            return True
        # A stranger's site can point a name at this computer, but not a number.
        machine = socket.gethostname().lower()
        is_number = re.fullmatch(r"[0-9.]+|[0-9a-f.]*:[0-9a-f:.]*", name)
        return self.is_beyond_loopback and bool(is_number or name in (machine, f"{machine}.local"))

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


def checked_public_url(text: str) -> str:
    """As a browser would write it, with no last slash."""
    try:
        parts = urlsplit(text.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise YamsError("error.public_url", url=quoted(text)) from error
    path = parts.path.rstrip("/")
    is_plain = not (parts.query or parts.fragment or parts.username) and re.fullmatch(
        r"(/[\w~-][\w.~-]*)*", path, re.ASCII
    )
    if parts.scheme not in ("http", "https") or not name or not is_plain:
        raise YamsError("error.public_url", url=quoted(text))
    if parts.scheme == "http" and name not in LOOPBACK_NAMES:
        raise YamsError("error.public_url_plain", url=quoted(text))
    usual_port = port in (None, {"http": 80, "https": 443}[parts.scheme])
    host = (f"[{name}]" if ":" in name else name) + ("" if usual_port else f":{port}")
    return f"{parts.scheme}://{host}{path}"
