"""Wine is not Windows: it has no Explorer, firewall or antivirus, and draws no console here."""

import json
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version

import pytest
from bundling.libraries import pip_for
from bundling.systems import WINDOWS
from environment import ROOT

from benchmarks.harness import free_port
from tests.browser.teacher_pages import PASSWORD
from tests.stages.download.downloads import Wine, build_and_unpack, on_windows
from tests.stages.download.upkeep import keep_the_records, older_folder
from tests.stages.download.visit import import_play_and_print, open_every_teachers_page
from trainer_app.language.translation import words_in

TEST_TOOLS = ("pytest", "hypothesis", "playwright", "psutil")
# Files are some ten times slower under Wine, so only the tests of writing, locking and replacing.
UNDER_WINE = (
    "records/answers/test_log.py",
    "records/games/test_open_games.py",
    "records/school/test_pupils.py",
    "records/storage",
    "records/upkeep/test_erasing.py",
    "records/upkeep/test_restore.py",
    "records/test_held_files.py",
    "test_stored_formats.py",
    "server/test_listener.py",
)
# Excel opens a file to read and write it, and lets other programs only read it.
HOLD_AS_EXCEL = """
import _winapi, sys
access, share_read = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, 1
_winapi.CreateFile(sys.argv[1], access, share_read, 0, _winapi.OPEN_EXISTING, 0, 0)
print("held", flush=True)
sys.stdin.read()
"""
RUN_PYTEST = """
import _winapi, sys
del _winapi.CopyFile2  # Wine 8 lacks it, and only tests copy files.
sys.path += sys.argv[1:3]
import pytest
sys.exit(pytest.main(sys.argv[3:]))
"""


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    wine = Wine(tmp_path_factory.mktemp("wine"))
    yield wine
    wine.shut_down()


@pytest.fixture(scope="module")
def download(wine):
    tools = ["colorama", *(f"{name}=={version(name)}" for name in TEST_TOOLS)]
    with ThreadPoolExecutor() as pool:
        booting = pool.submit(wine.boot)
        install = ["install", "--no-compile", "--target", str(wine.home / "tools"), *tools]
        installing = pool.submit(pip_for, WINDOWS, *install)
        folder = build_and_unpack("windows", wine.home)
        booting.result()
        installing.result()
    return folder


def click(launcher):
    return "cmd", "/c", "call", on_windows(launcher)


def plain(text):
    """Wine reads a batch file in its own code page, so only the ASCII letters can be compared."""
    return re.sub("[^A-Za-z]", "", text)


def wait_for(condition, log):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, log.read_text(errors="replace")
        time.sleep(0.1)
    return found


def test_every_part_comes_with_its_licence(download):
    for line in (download / "licences/index.txt").read_text().splitlines():
        assert any((download / "licences" / line.split()[0]).glob("*")), line


def test_no_dll_is_needed_but_those_of_the_download_and_of_a_bare_windows(download, wine):
    programs = [p for p in download.rglob("*") if p.suffix in (".dll", ".pyd", ".exe")]
    tables = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", *programs]).decode()
    needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)", tables)}
    needed -= {program.name.lower() for program in programs}
    system = {path.name for path in (wine.drive / "windows/system32").iterdir()}
    # Wine has Visual C++'s libraries built in, and Windows has not.
    system = {name for name in system if not name.startswith(("msvcp", "vc", "concrt", "zlib"))}
    assert "kernel32.dll" in needed
    assert {name for name in needed - system if not name.startswith("api-ms-win-")} == set()


def test_a_double_click_runs_a_class_and_a_second_one_opens_the_same_app(download, wine):
    def yams(*arguments):
        code, output = wine.run(*click(download / "Yams.bat"), *arguments, "--json")
        assert code == 0, output
        return json.loads(output)

    def ports_opened():
        return re.findall(r"http://[\w.]+:(\d+)", opened.read_text())

    log, opened = wine.home / "console.txt", wine.drive / "opened.txt"
    opened.touch()
    (wine.drive / "browser.bat").write_text("@echo %* >>C:\\opened.txt\n")
    browser = {"BROWSER": "cmd /c call C:/browser.bat %s"}
    app = wine.start(*click(download / "Yams.bat"), log=log, **browser)
    (port,) = wait_for(ports_opened, log)
    import_play_and_print(yams, int(port), wine.home)
    assert list(wine.drive.glob("users/*/AppData/Local/yams/answers/*.csv"))

    code, output = wine.run(*click(download / "Yams.bat"), **browser)
    assert (code, ports_opened()) == (0, [port, port]), output

    reset = (*click(download / "Yams-password.bat"), "--stdin")
    code, output = wine.run(*reset, typed=f"{PASSWORD}\r\n".encode())
    assert code == 0, output
    assert "AppData\\Local\\yams" in output
    open_every_teachers_page(int(port))
    assert app.poll() is None
    assert "Traceback" not in log.read_text(errors="replace")


def test_an_older_folder_is_upgraded_and_kept_while_excel_holds_a_log(download, wine):
    """No launcher is used, as `cmd` would take the `%` in the folder's name for a variable."""

    def yams(*arguments):
        code, output = wine.run(*program, *arguments, "--json", "--data", on_windows(data))
        assert code == 0, output
        return json.loads(output.splitlines()[-1])

    @contextmanager
    def in_excel(path):
        excel, before = wine.start(python, "-c", HOLD_AS_EXCEL, on_windows(path)), path.read_bytes()
        assert excel.stdout.readline().strip() == b"held"
        yield
        assert path.read_bytes() == before
        excel.communicate()

    python, data, port = download / "python/python.exe", older_folder(wine.home), free_port()
    program, log = (python, "-u", "-m", "trainer_app"), wine.home / "upgraded.txt"
    options = ["--no-browser", "--port", port, "--data", on_windows(data)]
    app = wine.start(*program, "serve", *options, log=log)
    wait_for(lambda: f":{port}" in log.read_text(errors="replace"), log)
    keep_the_records(yams, port, data, in_excel)
    app.kill()
    app.wait()
    assert yams("check") == {"problems": []}
    assert "Traceback" not in log.read_text(errors="replace")


@pytest.mark.parametrize("name", ["Yams.bat", "Yams-password.bat"])
def test_run_from_inside_the_zip_a_launcher_says_to_unpack(download, wine, tmp_path, name):
    code, output = wine.run(*click(shutil.copy(download / name, tmp_path)))
    assert code == 1
    assert plain(words_in("fr")("download.unpack")) in plain(output)
    assert "Extract" not in output


def test_a_failure_stays_on_screen_until_a_key_is_pressed(download, wine, tmp_path):
    (tmp_path / "python").mkdir()
    shutil.copy(download / "python/python.exe", tmp_path / "python")  # With none of its DLLs.
    launcher, log = shutil.copy(download / "Yams.bat", tmp_path), tmp_path / "console.txt"
    window = wine.start(*click(launcher), log=log)
    said = plain(words_in("fr")("download.failed") + words_in("fr")("download.close"))
    wait_for(lambda: said in plain(log.read_text(errors="replace")), log)
    with pytest.raises(subprocess.TimeoutExpired):
        window.wait(1)
    window.stdin.write(b"\r\n")
    window.stdin.close()
    assert window.wait(30) == 1


def test_a_command_speaks_the_language_of_windows_into_a_pipe(download, wine):
    script = "import os; del os.environ['LANG']; from trainer_app.cli.main import main; main()"
    result = wine.run(download / "python/python.exe", "-c", script, "check", "--data", "Łódź")
    assert words_in("fr")("error.no_folder", folder=on_windows(wine.home / "Łódź")) in result[1]


def test_the_storage_tests_pass_on_the_downloads_python(download, wine):
    paths = [wine.home / "tools", ROOT, *(ROOT / "tests/trainer_app" / name for name in UNDER_WINE)]
    # With no `pythonpath`, the download's own copy of Yams is the one under test.
    options = ["-q", "--tb=short", "-o", "pythonpath=", "-p", "no:cacheprovider"]
    options += ["-k", "not a_demo"]
    python = download / "python/python.exe"
    code, output = wine.run(python, "-c", RUN_PYTEST, *map(on_windows, paths), *options)
    print(output)
    assert code == 0
    assert re.search(r"^\d+ passed", output, re.MULTILINE)  # A crash under Wine may exit with 0.
