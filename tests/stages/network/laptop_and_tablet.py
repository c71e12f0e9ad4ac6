"""The scenario of `test_switch.py`, which runs it inside the laptop's network namespace."""

import ctypes
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from benchmarks.harness import Child, Server, launch_chromium, sign_in_teacher
from trainer_app import __version__
from trainer_app.records.school.access import picture_code
from trainer_app.records.school.password import set_password
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder

LAPTOP, TABLET = "192.0.2.1", "192.0.2.2"
PASSWORD = "une craie bleue"
CLONE_NEWNET = 0x40000000


def ip(*commands):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


class TabletsNetwork:
    """A thread with a namespace of its own. A socket made there stays in that namespace."""

    def __init__(self):
        self.thread = ThreadPoolExecutor(1)
        assert self.run(ctypes.CDLL(None).unshare, CLONE_NEWNET) == 0
        peer = f"peer name tablet netns {self.run(threading.get_native_id)}"
        ip(f"link add laptop type veth {peer}", f"address add {LAPTOP}/24 dev laptop")
        ip("link set laptop up")
        self.run(ip, f"address add {TABLET}/24 dev tablet", "link set tablet up")

    def run(self, function, *arguments):
        return self.thread.submit(function, *arguments).result()

    def connect(self, port):
        return self.run(socket.create_connection, (LAPTOP, port), 30)

    def child(self, port):
        child = Child(port)
        child.connection, child.cookie = HTTPConnection(LAPTOP, port), ""
        child.connection.sock = self.connect(port)
        return child


def play(page, folder):
    set_password(folder, PASSWORD)
    lea = add_pupil(folder, Pupil("", "Léa", rules="yams-mini"))
    switch = page.get_by_text("Autoriser les tablettes", exact=True)

    def shows(text):
        expect(page.get_by_text(text)).to_be_visible(timeout=30_000)

    with Server(folder.root) as server:
        port = server.port
        sign_in_teacher(page, server.url, PASSWORD)
        page.goto(f"{server.url}/teacher-connect")
        switch.click()
        shows("relié à aucun réseau")
        network = TabletsNetwork()
        page.get_by_role("button", name="Chercher à nouveau").click()
        for text in (f"http://{LAPTOP}:{port}/play", "Aucun appareil", "Un Wi-Fi qui isole"):
            shows(text)
        shows("Utiliser Yams à la maison")
        shows(f"Yams {__version__}")
        page.screenshot(path=folder.root.parent / "waiting.png")

        tablet = network.child(port)
        assert tablet.send("add", name="Eve", level="ce1", language="fr")["status"] == 403
        assert "error" in tablet.send("pick", pupil=lea.id)
        tablet.send("pick", pupil=lea.id, code=picture_code(folder, lea.id))
        stream, origin = f"ws://{LAPTOP}:{port}/_stcore/stream", f"http://{LAPTOP}:{port}"
        with connect(stream, sock=network.connect(port), origin=origin) as streamlit:
            assert streamlit.ping().wait(10)
        assert tablet.send("start")["pupil"]["name"] == "Léa"
        shows("1 appareil s’est connecté")
        shows(f"Léa {TABLET}")
        page.screenshot(path=folder.root.parent / "connected.png")

        page.get_by_role("button", name="Arrêter Yams").click()
        page.get_by_role("button", name="Arrêter maintenant").click()
        shows("Yams est arrêté")
        assert server.process.wait(20) == 0

        server.start()
        tablet = network.child(port)
        assert "error" in tablet.send("pick", pupil=lea.id)
        sign_in_teacher(page, server.url, PASSWORD)
        page.goto(f"{server.url}/teacher-connect")
        switch.click()
        shows("on joue sur cet ordinateur seulement")
        with pytest.raises(ConnectionError):  # The connection that it already had is cut too.
            tablet.send("resume")
        with pytest.raises(ConnectionRefusedError):
            network.connect(port)
        assert Child(port).send("pick", pupil=lea.id)["pupil"]["name"] == "Léa"
    assert "Traceback" not in server.log.read_text()


if __name__ == "__main__":
    assert socket.if_nameindex() == [(1, "lo")], "This must not run on a real network."
    ip("link set lo up")
    with sync_playwright() as playwright:
        tab = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        play(tab, Folder(Path(sys.argv[1]) / "data"))
