import sys

import pytest

from trainer_app.pocket.site import site_files, write_site


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """An empty cache, and the only folder where programs are found."""
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


def test_building_without_node_says_what_is_missing(yams, tools):
    assert "needs Node.js" in yams.error("site", "-o", tools / "site")
    assert not (tools / "site").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="npm is played by a shell script")
@pytest.mark.parametrize(
    ("npm", "said"),
    [
        (
            "echo 'npm error code ENOTFOUND' >&2; exit 1",
            "needs the network. npm says: npm error code ENOTFOUND",
        ),
        ("echo other > pyodide.tgz", "its checksum differs"),
    ],
)
def test_a_failed_or_altered_download_builds_nothing(yams, tools, npm, said):
    (tools / "npm").write_text(f"#!/bin/sh\n{npm}\n")
    (tools / "npm").chmod(0o755)
    assert said in yams.error("site", "-o", tools / "site")
    assert not (tools / "site").exists()


def test_another_site_is_not_overwritten(yams, tmp_path):
    (tmp_path / "index.html").write_text("Our school")
    assert "another site" in yams.error("site", "-o", tmp_path)
    assert (tmp_path / "index.html").read_text() == "Our school"


def test_a_new_build_replaces_the_last_one_and_leaves_other_files(tmp_path):
    write_site(tmp_path, site_files({"a.js": b"1"}, {"app": b"1"}, {"table.bin": b"1"}))
    (tmp_path / "files" / "letter.pdf").write_text("Dear parents")
    write_site(tmp_path, site := site_files({"a.js": b"2"}, {"app": b"2"}, {}))
    found = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")}
    assert found == {*site, "files/letter.pdf"}
