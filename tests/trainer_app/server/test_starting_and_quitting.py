import webbrowser

from benchmarks.harness import Child, Server
from trainer_app.records.school.access import sign_in_teacher
from trainer_app.records.school.password import set_password


def ask_to_quit(server, cookie, base=""):
    browser = Child(server.port, base=base)
    browser.cookie = f"yams={cookie}"
    return browser.request("POST", "/yams/teacher/quit")


def test_a_second_start_opens_the_first_which_only_the_teacher_can_quit(
    server, folder, yams, monkeypatch
):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    assert yams.run("--data", folder.root) == (0, f"Yams is already running: {server.url}\n", "")
    assert "already running" in yams.error("--data", folder.root, "--classroom")
    assert opened == [server.url]

    assert ask_to_quit(server, "a child's")[0] == 403
    set_password(folder, "une craie bleue")
    status, page = ask_to_quit(server, sign_in_teacher(folder, ""))
    assert (status, "Yams est arrêté" in page.decode()) == (200, True)
    assert server.process.wait(20) == 0


def test_a_hosted_server_cannot_be_quit(folder):
    set_password(folder, "une craie bleue")
    cookie = sign_in_teacher(folder, "")
    with Server(folder.root, "--public-url", "https://school.invalid/yams") as server:
        assert ask_to_quit(server, cookie, "/yams")[0] == 404
