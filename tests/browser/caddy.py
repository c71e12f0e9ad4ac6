"""A real Caddy on loopback, run from the shipped Caddyfile."""

import socket
import ssl
import time
from pathlib import Path

from benchmarks.harness import Process, free_port

CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"
# The certificate is Caddy's own, and nothing installs it: a page needs `ignore_https_errors`.
_LOCAL = (
    "admin off\ndefault_bind 127.0.0.1\nlocal_certs\nskip_install_trust\n"
    "auto_https disable_redirects\n"
)


class Caddy(Process):
    """Give `public_url` to the app, then start both: `with server, caddy.before(server.port):`."""

    def __init__(self, place: Path, path: str = "", caddyfile: str | None = None) -> None:
        super().__init__([], free_port(), place / "caddy.log")
        self.place, self.path = place, path
        self.public_url = f"https://localhost:{self.port}{path}"
        text = caddyfile or CADDYFILE.read_text()
        (place / "Caddyfile").write_text(text.replace("\n{\n", f"\n{{\n{_LOCAL}", 1))

    def before(self, app_port: int) -> "Caddy":
        settings = {
            "YAMS_SITE": f"localhost:{self.port}",
            "YAMS_PATH": self.path,
            "YAMS_PORT": app_port,
            "XDG_DATA_HOME": self.place,
            "XDG_CONFIG_HOME": self.place,
        }
        self.command = ["env", *(f"{name}={one}" for name, one in settings.items()), "caddy", "run"]
        return self

    def start(self) -> "Caddy":
        """Caddy listens a moment before its certificate is ready."""
        super().start()
        for _ in range(600):
            try:
                with socket.create_connection(("127.0.0.1", self.port), 5) as plain:
                    any_certificate().wrap_socket(plain, server_hostname="localhost").close()
                return self
            except OSError:
                time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"Caddy has no certificate:\n{self.log.read_text()}")


def any_certificate() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
