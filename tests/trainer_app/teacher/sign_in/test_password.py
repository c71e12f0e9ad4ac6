import errno
import io
import re
import time
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import anyio
import pytest
from starlette.routing import Router

from trainer_app.language.translation import languages, words_in
from trainer_app.records.school import access, password
from trainer_app.records.school.password import is_password, set_password
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import read_backup
from trainer_app.teacher.routes.endpoints import teacher_routes
from trainer_app.teacher.sign_in.password_routes import password_routes
from trainer_app.teacher.sign_in.password_throttle import PROOF_COOKIE
from trainer_app.web.address import Address
from trainer_app.web.hosting import COOKIE, Site
from trainer_app.web.throttle import Throttle

ROUTES = [*password_routes(""), *teacher_routes("")]
OLD, NEW = "une craie bleue", "une éponge verte"


class Browser:
    """Calls the routes with no socket, as if from `address`."""

    def __init__(self, site, address="127.0.0.1"):
        self.app, self.address, self.jar = Router(ROUTES), address, SimpleCookie()
        self.site = site

    def ask(self, method, route, body=b""):
        cookies = "; ".join(f"{name}={one.value}" for name, one in self.jar.items())
        scope = {"type": "http", "method": method, "path": f"/yams/teacher/{route}"}
        scope |= {"query_string": b"", "headers": [(b"cookie", cookies.encode())]}
        scope["asgi"] = {"spec_version": "2.4"}  # A stream then waits for no disconnection.
        sent = []

        async def receive():
            return {"type": "http.request", "body": body}

        async def send(message):
            sent.append(message)

        anyio.run(self.app, scope | {"client": (self.address, 1), "site": self.site}, receive, send)
        for name, value in sent[0]["headers"]:
            if name == b"set-cookie":
                self.jar.update(SimpleCookie(value.decode()))
        return (
            sent[0]["status"],
            dict(sent[0]["headers"]),
            b"".join(one["body"] for one in sent[1:]),
        )

    def post(self, route, **form):
        """The outcome that the next page is told, or the status of a refusal."""
        status, headers, _ = self.ask("POST", route, urlencode(form).encode())
        return headers[b"location"].decode().partition("password=")[2] if status == 303 else status

    @property
    def is_in(self):
        return self.ask("GET", "backup.zip")[0] == 200


@pytest.fixture
def site(folder, monkeypatch):
    monkeypatch.setattr(password, "_COST", {"n": 2, "r": 1, "p": 1})
    set_password(folder, OLD)
    return Site(folder, Address(is_classroom=True))


def fill_the_disk(patch):
    """Neither the store nor a backup's scratch folder can be written."""
    lend = Folder._lend

    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(Folder, "_lend", lambda own, to_write: (refuse if to_write else lend)(own, False))
    patch.setattr("tempfile.mkdtemp", refuse)


def test_a_tablets_wrong_guesses_hold_up_strangers_and_not_the_teacher(site):
    now = [0]
    site.shared.password_guesses = Throttle(60, lambda: now[0])
    laptop, tablet = Browser(site, "192.0.2.1"), Browser(site, "192.0.2.2")
    laptop.post("sign-in", password=OLD)
    laptop.post("sign-out")
    for _ in range(8):
        now[0] += 60
        assert tablet.post("sign-in", password="maîtresse") == "wrong"
    for own in (laptop, Browser(site)):
        assert (own.post("sign-in", password=OLD), own.is_in) == ("", True)
    disguised = Browser(site, "192.0.2.3")
    disguised.jar[PROOF_COOKIE] = "made.up"
    for stranger in (tablet, disguised):
        assert stranger.post("sign-in", password=OLD) == "wait&seconds=60"


def test_guesses_in_the_teachers_own_browser_are_slowed_too(site):
    browser = Browser(site)
    browser.post("sign-in", password=OLD)
    outcomes = [browser.post("sign-in", password="maîtresse") for _ in range(4)]
    assert outcomes == ["wrong", "wrong", "wrong", "wait&seconds=2"]


def test_the_sign_in_ends_when_the_browser_closes(site):
    browser = Browser(site)
    browser.post("sign-in", password=OLD)
    assert browser.is_in
    browser.jar = SimpleCookie(
        {k: v for k, v in browser.jar.items() if v["max-age"] or v["expires"]}
    )
    assert (list(browser.jar), browser.is_in) == ([PROOF_COOKIE], False)


def test_changing_the_password_needs_the_present_one_and_signs_other_browsers_out(site, folder):
    here, other = Browser(site), Browser(site)
    change = {"current": OLD, "password": NEW, "again": NEW}
    assert here.post("password", **change) == 403
    for browser in (here, other):
        browser.post("sign-in", password=OLD)
    for field, outcome in {"current": "wrong", "password": "length", "again": "differ"}.items():
        assert here.post("password", **change | {field: "x"}) == outcome
    assert is_password(folder, OLD)
    assert here.post("password", **change) == "changed"
    assert (is_password(folder, NEW), here.is_in, other.is_in) == (True, True, False)


def test_on_a_full_disk_the_teacher_signs_in_and_downloads_a_backup(site, folder, monkeypatch):
    add_pupil(folder, Pupil("", "Léa"))
    fill_the_disk(monkeypatch)
    browser = Browser(site)
    assert browser.post("sign-in", password=OLD) == ""
    backup = read_backup(browser.ask("GET", "backup.zip")[2], "backup.zip")
    assert [pupil.name for pupil in all_pupils(backup.records)] == ["Léa"]
    assert folder.rows("SELECT * FROM sign_ins") == []
    cookie = browser.jar[COOKIE].value
    browser.post("sign-out")
    assert not access.is_teacher(folder, cookie)


def test_a_sign_in_made_on_a_full_disk_ends_like_any_other(site, folder, monkeypatch):
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        idle, busy, start = *(access.sign_in_teacher(folder, "") for _ in "ab"), time.time()
    for minutes in (10, 20):
        monkeypatch.setattr(time, "time", lambda minutes=minutes: start + 60 * minutes)
        assert access.is_teacher(folder, busy, is_active=True)
    assert not access.is_teacher(folder, idle)
    set_password(Folder(folder.root), NEW)
    assert not access.is_teacher(folder, busy)


def test_the_command_names_its_folder_and_warns_of_a_new_one(yams, folder, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder.root)
    for is_new in (True, False):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(NEW.encode())))
        code, out, err = yams.run("password", "--stdin")
        assert (code, str(folder.root) in out, "new, empty folder" in err) == (0, True, is_new)


@pytest.mark.parametrize("language", languages())
def test_only_the_terminals_own_messages_name_a_command(language):
    naming = {
        key
        for key, template in words_in(language).templates.items()
        if re.search(r"\byams [a-z]", str(template)) and not key.startswith(("cli.", "usage."))
    }
    in_terminal = {
        "error.needs_password",
        "error.unknown_sender",
        "store.repair_by_command",
        "store.repair_keeps_more",
    }
    with_another_way_first = {"error.is_a_backup", "problem.conflict", "store.needs_password"}
    assert naming <= {*in_terminal, *with_another_way_first}
