"""Children who each hold a Streamlit session open and post a move every three seconds."""

import asyncio
import gzip
import json
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Child, Server, View, percentile
from benchmarks.large_class import fill_with_copies
from benchmarks.tap_timing import plain_button
from exercises.randomness import Stream
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.access import links_of
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.check import find_problems

PAUSE_SECONDS = 3.0
# The thinking time that marks the answers of the measured run.
LOAD_MS = 599_999


@dataclass
class Outcome:
    move_ms: list[float] = field(default_factory=list)
    typed: dict[str, list[int]] = field(default_factory=dict)
    megabytes: float = 0


async def rerun(session: ClientConnection, pressed: str = "") -> str:
    """Run the page as a browser would, and return the id of its button if it has one."""
    request, button = BackMsg(), ""
    request.rerun_script.SetInParent()
    if pressed:
        request.rerun_script.widget_states.widgets.add(id=pressed, trigger_value=True)
    await session.send(request.SerializeToString())
    while True:
        reply = ForwardMsg.FromString(await session.recv(decode=False))
        button = button or reply.delta.new_element.button.id
        if reply.WhichOneof("type") == "script_finished":
            return button


async def button_presses(port: int, presses: int) -> list[float]:
    taken = []
    async with connect(f"ws://127.0.0.1:{port}/_stcore/stream") as session:
        button = await rerun(session)
        for _ in range(presses):
            await asyncio.sleep(0.5)
            start = time.perf_counter()
            await rerun(session, button)
            taken.append(1000 * (time.perf_counter() - start))
    return taken


async def play(child: Child, port: int, moves: int, pause: float, outcome: Outcome) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    pupil = child.view["pupil"]["id"]
    typed, start = outcome.typed.setdefault(pupil, []), time.perf_counter()
    start += pause * Stream(child.cookie).fraction()
    for number in range(moves):
        await asyncio.sleep(start + number * pause - time.perf_counter())
        view = child.view
        move: View = {"action": "start"} if view["end"] else {"action": "move", **child.next_move()}
        body = json.dumps({**move, "ms": LOAD_MS, "game": view["game"], "number": view["move"]})
        headers = f"host: 127.0.0.1\r\ncookie: {child.cookie}\r\ncontent-length: {len(body)}"
        headers += "\r\naccept-encoding: gzip"
        sent = time.perf_counter()
        writer.write(f"POST /yams/play HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
        reply = await reader.readexactly(length)
        outcome.move_ms.append(1000 * (time.perf_counter() - sent))
        child.view = json.loads(gzip.decompress(reply) if b": gzip" in head else reply)
        assert "error" not in child.view, child.view
        typed += [int(move["typed"])] if "typed" in move else []
    writer.close()


async def crowd(server: Server, links: list[str], moves: int, pause: float) -> Outcome:
    outcome, children = Outcome(), []
    async with AsyncExitStack() as sessions:
        for number, link in enumerate(links):
            child = Child(server.port, link)
            address, cookie = (
                f"ws://127.0.0.1:{server.port}/_stcore/stream",
                {"cookie": child.cookie},
            )
            await rerun(
                await sessions.enter_async_context(connect(address, additional_headers=cookie))
            )
            child.send("resume")
            child.send("start")
            # Each is at another point of a game, so that some games end during the run.
            for _ in range(number % 45):
                child.move(**child.next_move())
            child.connection.close()
            children.append(child)
        await asyncio.sleep(pause)
        await asyncio.gather(
            *(play(child, server.port, moves, pause, outcome) for child in children)
        )
        outcome.megabytes = server.megabytes
    return outcome


def run(
    root: Path, children: int, moves: int, pause: float = PAUSE_SECONDS, history: int = 400
) -> Outcome:
    """Play, kill the server, and check that every answer is in the store once."""
    folder = Folder(root)
    fill_with_copies(folder, children, history)
    ids = [pupil.id for pupil in all_pupils(folder)]
    with Server(root) as server:
        outcome = asyncio.run(crowd(server, list(links_of(folder, ids).values()), moves, pause))
    for pupil, typed in outcome.typed.items():
        stored = [row.answer for row in read_answers(folder, pupil) if row.ms == LOAD_MS]
        assert stored == typed, pupil
    assert find_problems(folder) == []
    return outcome


def main(scratch: Path) -> None:
    with plain_button(scratch) as app:
        button = asyncio.run(button_presses(app.port, 40))
    print(f"plain button: median {median(button):.1f} ms, 95th {percentile(button, 95):.1f} ms")
    for children, moves in ((1, 40), (30, 20), (300, 20)):
        outcome = run(scratch / str(children), children, moves)
        taken, answers = outcome.move_ms, sum(map(len, outcome.typed.values()))
        print(
            f"{children} children: median {median(taken):.1f} ms, 95th {percentile(taken, 95):.1f}"
            f" ms, slowest {max(taken):.0f} ms, {outcome.megabytes:.0f} MB, {answers} answers"
        )
        sys.stdout.flush()


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
