"""Every route, page, upload and download, tried by one space's people on another space."""

import io
import json
import re
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
import websocket
from pypdf import PdfReader
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

import trainer_app
from benchmarks.harness import Child
from tests.trainer_app.spaces.hosted import PASSWORD, Browser, Hosted
from trainer_app.pupil.actions import _POCKET_ACTIONS
from trainer_app.records.school import access, shared_tablets
from trainer_app.records.school.grades import change_comment
from trainer_app.records.school.groups import add_group
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import change_settings
from trainer_app.records.spaces.accounts import accounts_of
from trainer_app.records.spaces.passing import offer_pupils
from trainer_app.records.storage.folder import Scratch
from trainer_app.records.sync.device_side import make_request
from trainer_app.server.routes import all_routes
from trainer_app.teacher.routes.downloads import _FILES
from trainer_app.teacher.shell.menu import MENU, MOVED, path_of
from trainer_app.web.address import Address
from trainer_app.web.sites import many_spaces

# Each name in the first space begins with this, and no request holds it.
SECRET = "Zanzi"
TABS = {
    "today": ("", "groups"),
    "pupils": ("", "add", "settings", "groups", "cards", "files"),
    "work": ("", "assignments", "worksheets", "marking", "challenge", "projector"),
    "reports": ("", "fluency", "topics", "parents", "exports"),
    "settings": ("", "home", "rules", "year", "passing", "backups", "colleagues", "password"),
}
UPLOADS = {
    "adding.py": ("pupils", "add"),
    "add_files.py": ("pupils", "files"),
    "backups.py": ("settings", "backups"),
}


def furnish(server, word, password):
    folder = server.space_of(f"{word} teacher", password)
    change_settings(folder, site="https://pocket.example")
    pupil, friend = (add_pupil(folder, Pupil("", f"{word}{n}", "A", rules="yams")) for n in "ab")
    add_group(folder, f"{word} group", [pupil.id])
    change_comment(folder, pupil.id, "2026-1", f"{word} comment")
    child = Child(server.port, access.link_of(folder, pupil.id))
    child.send("start")
    for _ in range(6):
        child.move(**child.next_move())
    enrolment = shared_tablets.begin_enrolment(folder, "A")
    tablet = shared_tablets.enrol_tablet(folder, enrolment, "")
    keys = [access.card_of(folder, pupil.id), enrolment, offer_pupils(folder, [friend.id])]
    return SimpleNamespace(folder=folder, pupil=pupil.id, view=child.view, keys=keys, tablet=tablet)


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    place = tmp_path_factory.mktemp("town")
    (place / "site").mkdir()
    (place / "site/index.html").write_text("The pocket edition")
    with Hosted(place / "root", "--site", str(place / "site")) as server:
        theirs, own = furnish(server, SECRET, "another password"), furnish(server, "Own", PASSWORD)
        yield SimpleNamespace(server=server, theirs=theirs, own=own)
    assert "Traceback" not in server.log.read_text()


def as_theirs(town, token):
    return town.theirs.folder.marked(token.partition(".")[2])


def people_of(space):
    """The cookies of a teacher, a pupil and a tablet, fresh for each request."""
    return [
        lambda: {"yams": access.sign_in_teacher(space.folder, "")},
        lambda: {"yams": access.sign_in(space.folder, "", space.pupil)},
        lambda: {"yams-tablet": space.tablet},
    ]


def outsiders(town):
    """Nobody, the second space's people, and the same with the first space's id in their cookie."""
    own = people_of(town.own)
    changed = [
        lambda cookies=cookies: {name: as_theirs(town, one) for name, one in cookies().items()}
        for cookies in own
    ]
    return [dict, *own, *changed]


def requests_by_route(town, keys):
    """They name the first space's pupil, game and class."""
    theirs = town.theirs
    code = access.picture_code(theirs.folder, theirs.pupil)
    ids = {"pupil": theirs.pupil, "as": theirs.pupil, "game": theirs.view["game"], "code": code}
    move = {"number": theirs.view["move"], "do": "roll", "text": "", "friends": [theirs.pupil]}
    secret = {"current": PASSWORD, "password": PASSWORD, "again": PASSWORD, "sure": "on"}
    form = urlencode(secret).encode()
    queries = [urlencode({"pupil": theirs.pupil}), "of=A"]

    def posted(path, *tables):
        return [("POST", path, json.dumps(table).encode()) for table in tables]

    def with_keys(path, *methods):
        return [(method, f"{path}?key={key}", None) for key in keys for method in methods]

    without_as = {name: one for name, one in ids.items() if name != "as"}
    actions = [name for name in _POCKET_ACTIONS if name != "leave"]
    grades = {"pupil": theirs.pupil, "term": "2026-1", "grades": {"complements": "reached"}}
    marks = {"pupil": theirs.pupil, "code": "", "marks": None, "known": [None]}
    plain = ("/", "/play", "/play/", "/health", "/projector?seed=1", "/sign-in")
    return {
        **{path.partition("?")[0]: [("GET", path, None)] for path in plain},
        "/{path:path}": [("GET", f"/spaces/{theirs.folder.space}/pupils.csv", None)],
        "/pocket": [
            ("GET", f"/pocket/{up}root/spaces/{theirs.folder.space}/pupils.csv", None)
            for up in ("../", "%2e%2e/")
        ],
        "/yams/files/{release}/{path:path}": [("GET", "/yams/files/1/catalogue.json", None)],
        "/join": with_keys("/join", "GET"),
        "/tablet": with_keys("/tablet", "GET", "POST"),
        "/invitation": with_keys("/invitation", "GET"),
        "/recovery": [("POST", "/recovery", form + b"&name=nobody&code=")],
        "/yams/play": posted(
            "/yams/play",
            *({"action": one, **given, **move} for one in actions for given in (ids, without_as)),
        ),
        "/yams/sync": [
            ("POST", "/yams/sync", make_request(Scratch(), theirs.pupil, key)[1]) for key in keys
        ],
        "/yams/projector": posted("/yams/projector", {"query": "seed=1", "steps": ""}),
        "/yams/mine/{file}": [
            ("GET", f"/yams/mine/{file}?{query}", None)
            for file in ("hand-in.json", "sheets.pdf")
            for query in (f"as={theirs.pupil}", queries[0])
        ],
        "/yams/teacher/{file}": [
            ("GET", f"/yams/teacher/{file}?{query}", None) for file in _FILES for query in queries
        ],
        "/yams/teacher/grades": posted(
            "/yams/teacher/grades", grades | {"comment": None, "known": []}
        ),
        "/yams/teacher/marks": posted("/yams/teacher/marks", marks),
        **{
            f"/yams/teacher/{name}": [("GET", f"/yams/teacher/{name}", None)]
            for name in ("progress", "recovery-code")
        },
        **{
            f"/yams/teacher/{name}": [("POST", f"/yams/teacher/{name}", form)]
            for name in ("sign-in", "password", "new-code", "sign-out", "quit")
        },
        # The second space's own teacher would delete their own space.
        "/yams/teacher/delete-space": [("POST", "/yams/teacher/delete-space", b"sure=on")],
    }


def readable(content):
    if content.startswith(b"%PDF"):
        return "".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return "".join(name + readable(archive.read(name)) for name in archive.namelist())
    return content.decode(errors="replace")


def gets_in(town, browser, reply):
    """Whether the reply shows something of the first space, or gives a cookie that opens it."""
    folder, cookie = town.theirs.folder, browser.jar.get("yams", "")
    tablet = shared_tablets.find_tablet(folder, browser.jar.get("yams-tablet", ""))
    is_someone = access.pupil_of_cookie(folder, cookie) or access.is_teacher(folder, cookie)
    return SECRET in readable(reply.content) or bool(is_someone or tablet)


@contextmanager
def unchanged(folder):
    def content():
        tables = folder.column("SELECT name FROM sqlite_schema WHERE type = 'table'")
        return {one: folder.rows(f"SELECT * FROM {one}") for one in set(tables) - {"logs"}}

    before = content()
    yield
    assert content() == before


class Page:
    """A teacher's page as Streamlit's own script would ask for it."""

    def __init__(self, server, cookies):
        jar = "; ".join(f"{name}={value}" for name, value in cookies.items())
        address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        self.socket = websocket.create_connection(address, 60, cookie=jar, suppress_origin=True)

    def show(self, page, **query):
        request, received = BackMsg(), b""
        request.rerun_script.page_name = path_of(page)
        request.rerun_script.query_string = urlencode(query)
        self.socket.send_binary(request.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(raw := self.socket.recv())
            received += raw
            if reply.HasField("new_session"):
                self.session = reply.new_session.initialize.session_id
            is_cut_short = reply.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            if reply.WhichOneof("type") == "script_finished" and not is_cut_short:
                return received.decode(errors="replace")

    def close(self):
        self.socket.close()


def test_every_route_page_and_upload_is_walked(town):
    sites = many_spaces(town.server.directory, Address())
    routes = {route.path for route in all_routes(sites, Path(), print)}
    assert routes == set(requests_by_route(town, []))
    assert set(TABS) == set(MENU)
    assert all(tab in TABS[page] for page, tab in MOVED.values() if tab != "tablets")
    sources = {
        path: path.read_text("utf-8") for path in Path(trainer_app.__path__[0]).rglob("*.py")
    }
    pickers = {path.name for path, text in sources.items() if re.search(r"[ (]pick_files\(c", text)}
    assert pickers - {"file_picker.py"} == set(UPLOADS)
    # Streamlit serves the files of these to anyone who has their address.
    unchecked = r"st\.(download_button|image|audio|video|pdf|logo)\(|st\.file_uploader\("
    assert [path.name for path, text in sources.items() if re.search(unchecked, text)] == [
        "file_picker.py"
    ]


def test_no_route_shows_or_changes_another_space(town):
    keys = [*town.own.keys[:2], *(as_theirs(town, key) for key in town.own.keys), ""]
    with unchanged(town.theirs.folder):
        for route, requests in requests_by_route(town, keys).items():
            for number, cookies in enumerate(outsiders(town)):
                for request in requests:
                    browser = Browser(town.server, **cookies())
                    reply = browser.ask(*request)
                    assert reply.status < 500, (route, number, request)
                    assert not gets_in(town, browser, reply), (route, number, request)
    assert len(accounts_of(town.server.directory, town.theirs.folder.space)) == 1


@pytest.mark.sweep
def test_the_same_walk_finds_the_secret_with_the_spaces_own_cookies_and_keys(town):
    teacher, pupil, tablet = people_of(town.theirs)
    requests = requests_by_route(town, town.theirs.keys)

    def shown_to(cookies, route):
        replies = {one: Browser(town.server, **cookies()).ask(*one) for one in requests[route]}
        return [path for (_, path, _), one in replies.items() if SECRET in readable(one.content)]

    nameless = {"rules.toml", "notice.pdf", "groups.csv", "groups.pdf"}
    files = {re.split("[/?]", path)[3] for path in shown_to(teacher, "/yams/teacher/{file}")}
    assert files >= set(_FILES) - nameless
    assert shown_to(pupil, "/yams/mine/{file}")
    assert shown_to(tablet, "/yams/play")
    assert shown_to(dict, "/yams/sync")
    for route in ("/join", "/tablet"):
        browser = Browser(town.server)
        assert [one for one in requests[route] if gets_in(town, browser, browser.ask(*one))]


@pytest.mark.sweep
def test_no_page_shows_or_changes_another_space(town):
    theirs = town.theirs
    query = {"pupil": theirs.pupil, "class": "A", "key": as_theirs(town, town.own.keys[2])}
    with closing(Page(town.server, people_of(theirs)[0]())) as page:
        assert all(SECRET in page.show(name, **query) for name in ("pupils", "reports"))
    with unchanged(theirs.folder):
        for cookies in outsiders(town)[1:]:
            with closing(Page(town.server, cookies())) as page:
                for name, tabs in TABS.items():
                    for tab in tabs:
                        assert SECRET not in page.show(name, tab=tab, **query), (name, tab)
    with pytest.raises(websocket.WebSocketBadStatusException):
        Page(town.server, {})


@pytest.mark.parametrize("place", UPLOADS.values(), ids=UPLOADS)
def test_no_upload_reaches_another_spaces_page(town, place):
    cookies = people_of(town.theirs)[0]()
    body = (
        b'--b\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\nA\r\n--b--\r\n'
    )
    kind = {"content-type": "multipart/form-data; boundary=b"}
    with closing(Page(town.server, cookies)) as page:
        page.show(place[0], tab=place[1])

        def statuses(browser):
            browser.request("GET", "/_stcore/health")
            headers = {**kind, "x-xsrftoken": browser.jar["_streamlit_xsrf"]}
            address = f"/_stcore/upload_file/{page.session}/file"
            return [browser.ask(one, address, body, **headers).status for one in ("PUT", "DELETE")]

        for outsider in outsiders(town):
            assert statuses(Browser(town.server, **outsider())) == [403, 403]
        assert statuses(Browser(town.server, **cookies)) == [204, 204]
