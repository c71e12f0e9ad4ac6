import os
import shutil
import subprocess
import sys

import pytest
from bundling import archive
from bundling.front import front_files
from bundling.libraries import requirements
from bundling.systems import LINUX, SYSTEMS, WINDOWS, BundleError
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from trainer_app.language.translation import words_in


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_pinned_libraries_are_those_that_the_project_asks_for(system):
    pins = [line.split()[0].split("==") for line in system.library_pins.read_text().splitlines()]
    versions = {canonicalize_name(name): version for name, version in pins}
    for needed in map(Requirement, requirements()):
        pinned = versions.get(canonicalize_name(needed.name), "0")
        assert pinned in needed.specifier, f"{needed}: run scripts/bundle.py {system.name} --pin"


@pytest.mark.parametrize(("name", "size"), [("x" * 150, 1), ("large", 2000)])
def test_a_download_past_a_limit_is_refused_and_the_last_one_stays(
    monkeypatch, tmp_path, name, size
):
    monkeypatch.setattr(archive, "MOST_BYTES", 1000)
    monkeypatch.setattr(archive, "_contents", lambda *_: [(name, os.urandom(size))])
    (tmp_path / "yams.zip").write_text("the last one")
    with pytest.raises(BundleError):
        archive.build(WINDOWS, tmp_path / "yams.zip")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the last one"]


@pytest.mark.parametrize(
    ("locale", "language"), [("fr_FR", "fr"), ("de_AT", "de"), ("es_ES", "en")]
)
def test_the_linux_launcher_says_to_unpack_and_reports_a_failure(tmp_path, locale, language):
    def click():
        settings = {"PATH": os.environ["PATH"], "LANG": locale}
        done = subprocess.run(["sh", launcher], env=settings, input=b"", capture_output=True)
        assert done.returncode == 1
        return done.stdout.decode().splitlines()

    launcher, words = tmp_path / "Yams.sh", words_in(language)
    launcher.write_bytes(front_files(LINUX)[launcher.name])
    assert click() == [words("download.unpack")]
    python = tmp_path / "python" / LINUX.program
    python.parent.mkdir(parents=True)
    python.write_text("#!/bin/sh\nexit 3\n")
    assert click() == [words("download.starting"), words("download.failed")]


def test_a_release_unpacked_over_another_keeps_its_path_and_none_of_the_others_files(
    monkeypatch, tmp_path
):
    def unpack(*modules):
        python = f'#!/bin/sh\n[ "$1" = -m ] || exec "{sys.executable}" "$@"\n'.encode()
        contents = {**front_files(LINUX), f"python/{LINUX.program}": python}
        contents |= dict.fromkeys(modules, b"")
        monkeypatch.setattr(archive, "_contents", lambda *_: contents.items())
        archive.build(LINUX, tmp_path / "yams.zip")
        shutil.unpack_archive(tmp_path / "yams.zip", tmp_path)

    top = tmp_path / "Yams"
    unpack("python/lib/kept.py", "python/lib/old/a.py", "python/lib/__pycache__/kept.pyc")
    (top / "my backup.zip").touch()
    unpack("python/lib/kept.py")
    subprocess.run(["sh", top / "Yams.sh", "check"], check=True)
    left = {path.relative_to(top / "python").as_posix() for path in top.glob("python/**/*")}
    assert left == {"bin", LINUX.program, "lib", "lib/kept.py"}
    assert (top / "my backup.zip").exists()
