import json
import re
import subprocess
from contextlib import closing
from http.client import HTTPSConnection
from pathlib import Path

import pytest

from benchmarks.harness import Server, free_port
from tests.browser.caddy import CADDYFILE, Caddy, any_certificate

CHILD = "127.0.0.77"
PRIVATE = (CHILD, "card-secret", "pupil-id", "cookie-secret")


def get(caddy, path, **headers):
    options = {"context": any_certificate(), "source_address": (CHILD, 0), "timeout": 30}
    with closing(HTTPSConnection("localhost", caddy.port, **options)) as connection:
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.getheader("location")


def log_of_a_failed_request(caddy):
    with caddy.before(free_port()):
        came_from = f"{caddy.public_url}/teacher?pupil=pupil-id"
        reply = get(caddy, "/join?key=card-secret", referer=came_from, cookie="yams=cookie-secret")
        assert reply == (502, None)
    return caddy.log.read_text()


def test_caddys_log_keeps_nothing_about_a_visitor(tmp_path):
    log = log_of_a_failed_request(Caddy(tmp_path))
    assert "certificate obtained" in log
    assert [secret for secret in PRIVATE if secret in log] == []

    usual = re.sub(r"\tlog \{.*?\}", "", CADDYFILE.read_text(), flags=re.DOTALL)
    log = log_of_a_failed_request(Caddy(tmp_path, caddyfile=usual))
    assert all(secret in log for secret in PRIVATE[:3])


@pytest.mark.parametrize(("path", "bare"), [("", (200, None)), ("/yams", (302, "/yams/"))])
def test_the_bare_domain_leads_to_yams(folder, tmp_path, path, bare):
    caddy = Caddy(tmp_path, path)
    with Server(folder.root, "--public-url", caddy.public_url) as server, caddy.before(server.port):
        assert get(caddy, "/") == bare
        assert get(caddy, f"{path}/") == get(caddy, f"{path}/health") == (200, None)


def test_caddy_drops_an_idle_connection_well_before_the_app_does():
    adapted = subprocess.check_output(["caddy", "adapt", "--config", CADDYFILE], text=True)
    [nanoseconds] = re.findall(r'"keep_alive":\{"idle_timeout":(\d+)', adapted)
    app = (Path(__file__).parents[3] / "trainer_app/server/run.py").read_text()
    [seconds] = re.findall(r"timeout_keep_alive=(\d+)", app)
    assert int(nanoseconds) / 1e9 <= int(seconds) / 2
    # Copied by hand, with no setting, the file serves one folder under /yams.
    [site] = json.loads(adapted)["apps"]["http"]["servers"]["srv0"]["routes"]
    assert site["match"] == [{"host": ["school.example"]}]
    assert '"path":["/yams","/yams/*"]' in adapted
