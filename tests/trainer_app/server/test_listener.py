import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest

from exercises.messages import YamsError
from trainer_app.server.listener import Listener


class Echo(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.transport.write(data)


def run(scenario):
    # After a browser test, Playwright's event loop is still running in this thread.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, asyncio.wait_for(scenario(), 20)).result()


@asynccontextmanager
async def listening():
    listener = Listener("127.0.0.1", [0])
    listener.start(Echo)
    try:
        yield listener
    finally:
        await listener.stop()


async def is_answered(host, port):
    try:
        reader, writer = await asyncio.open_connection(host, port)
    except ConnectionError:
        return False
    try:
        writer.write(b"?")
        return await reader.read(1) == b"?"
    except ConnectionError:
        return False
    finally:
        writer.close()


def test_a_device_that_drops_while_connecting_leaves_the_server_listening():
    async def scenario():
        loop = asyncio.get_running_loop()
        accept = loop.sock_accept

        async def fail_once_as_windows_does(listening_socket):
            loop.sock_accept = accept
            (await accept(listening_socket))[0].close()
            raise OSError(22, "The specified network name is no longer available", None, 64)

        loop.sock_accept = fail_once_as_windows_does
        async with listening() as listener:
            assert not await is_answered("127.0.0.1", listener.port)
            assert await is_answered("127.0.0.1", listener.port)

    run(scenario)


def test_moving_keeps_the_port_and_leaves_the_old_address():
    async def scenario():
        async with listening() as listener:
            assert await is_answered("127.0.0.1", listener.port)
            await asyncio.to_thread(listener.move_to, "127.0.0.2")
            assert await is_answered("127.0.0.2", listener.port)
            assert not await is_answered("127.0.0.1", listener.port)

    run(scenario)


def test_a_move_to_a_taken_address_is_refused_and_the_old_one_still_answers():
    async def scenario():
        async with listening() as listener:
            with socket.create_server(("127.0.0.2", listener.port)), pytest.raises(YamsError):
                await asyncio.to_thread(listener.move_to, "127.0.0.2")
            assert await is_answered("127.0.0.1", listener.port)

    run(scenario)
