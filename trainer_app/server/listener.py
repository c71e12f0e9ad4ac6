"""The listening socket. It outlives a failed connection, and can move to another address."""

import asyncio
import errno
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from exercises.messages import YamsError, quoted

_WINDOWS_PEER_IS_GONE = (64, 121, 1236)


class Listener:
    def __init__(self, host: str, ports: Sequence[int]) -> None:
        """Takes the first free port. Connections wait there until `start`."""
        self._host = host
        self._socket = _listen(host, ports)
        self.port: int = self._socket.getsockname()[1]
        self._connections: WeakSet[socket.socket] = WeakSet()
        self._greetings: set[asyncio.Task[None]] = set()

    def start(self, make_protocol: Callable[[], asyncio.Protocol]) -> None:
        self._make_protocol = make_protocol
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(_report_all_but_dropped_devices)
        self._accepting = self._loop.create_task(self._accept())

    async def stop(self) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self.close()

    def close(self) -> None:
        self._socket.close()

    def move_to(self, host: str) -> None:
        """From a page's thread. Connections that the new address would not take are cut."""
        asyncio.run_coroutine_threadsafe(self._move_to(host), self._loop).result()

    async def _move_to(self, host: str) -> None:
        await self.stop()  # Linux lets only one of the two addresses hold the port.
        try:
            self._socket, self._host = _listen(host, [self.port]), host
        except YamsError:
            self._socket = _listen(self._host, [self.port])
            raise
        finally:
            self._accepting = self._loop.create_task(self._accept())
        for connection in list(self._connections):
            with suppress(OSError):
                if host not in ("0.0.0.0", connection.getsockname()[0]):
                    connection.shutdown(socket.SHUT_RDWR)

    async def _accept(self) -> None:
        """On Windows, asyncio's own server stops for good at one error (CPython issue 93821)."""
        while True:
            try:
                connection, _ = await self._loop.sock_accept(self._socket)
            except OSError:
                await asyncio.sleep(0.02)  # A lasting cause, like too many files, must not spin.
                continue
            self._connections.add(connection)
            greeting = self._loop.create_task(self._greet(connection))
            self._greetings.add(greeting)  # The loop alone would not keep the task alive.
            greeting.add_done_callback(self._greetings.discard)

    async def _greet(self, connection: socket.socket) -> None:
        try:
            # Without this, a reply's body waits 40 ms behind its headers.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self._loop.connect_accepted_socket(self._make_protocol, connection)
        except OSError:
            connection.close()


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            listening = socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise YamsError("error.bad_host", host=quoted(host)) from error
        else:
            listening.setblocking(False)
            return listening
    raise YamsError("error.port_taken", port=str(ports[0]))


def _report_all_but_dropped_devices(
    loop: asyncio.AbstractEventLoop, context: dict[str, Any]
) -> None:
    """Windows' loop would print a traceback in the teacher's window for each."""
    error = context.get("exception")
    is_gone = getattr(error, "winerror", None) in _WINDOWS_PEER_IS_GONE
    if not is_gone and not isinstance(error, ConnectionError):
        loop.default_exception_handler(context)
