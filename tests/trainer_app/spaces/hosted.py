"""A server of many spaces, and a browser that needs no screen."""

from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.harness import WITH_FIXED_DICE, Child, Process, free_port
from trainer_app.records.spaces.accounts import add_account
from trainer_app.records.spaces.directory import open_directory

PASSWORD = "une craie bleue"


class Hosted(Process):
    def __init__(self, root, *options):
        self.directory, port = open_directory(root, may_create=True), free_port()
        command = [*WITH_FIXED_DICE, "serve", "--port", str(port), "--spaces", str(root), *options]
        super().__init__(command, port, root.parent / f"server-{port}.log")

    def space_of(self, teacher, password=PASSWORD):
        return self.directory.open(add_account(self.directory, teacher, password).space)


class Reply(NamedTuple):
    status: int
    location: str
    content: bytes

    @property
    def text(self):
        return self.content.decode()


class Browser(Child):
    """It keeps every cookie, and follows no redirect."""

    def __init__(self, server, **cookies):
        self.jar = dict(cookies)
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.view = {}

    def ask(self, method, path, body=None, **headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.jar.items())
        headers = {"cookie": cookies, "accept": "text/html", "accept-language": "en", **headers}
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        for line in response.headers.get_all("set-cookie", []):
            self.jar |= {name: one.value for name, one in SimpleCookie(line).items()}
        return Reply(response.status, response.headers.get("location", ""), response.read())

    def request(self, method, path, body=None):
        reply = self.ask(method, path, body, accept="*/*")
        return reply.status, reply.content

    def get(self, path):
        return self.ask("GET", path)

    def post(self, path, **form):
        return self.ask("POST", path, urlencode(form).encode())

    def sign_in(self, name, password=PASSWORD):
        return self.post("/sign-in", name=name, password=password)

    def join(self, link, name, password=PASSWORD, **more):
        return self.post(link, name=name, password=password, again=password, **more)

    @property
    def is_in(self):
        return self.get("/teacher").status == 200
