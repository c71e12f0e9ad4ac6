"""What the script does on a real machine is tried by scripts/try_server.py."""

import subprocess
from pathlib import Path

import pytest

DEPLOY = Path(__file__).parents[3] / "deploy"


def install(*arguments, language="C.UTF-8"):
    """In a user namespace that maps nobody it is not root, so it can install nothing."""
    command = ["unshare", "--user", "bash", DEPLOY / "install.sh", *arguments]
    settings = {"PATH": "/usr/bin:/bin", "LANG": language}
    done = subprocess.run(command, capture_output=True, text=True, env=settings)
    return done.returncode, (done.stderr or done.stdout).splitlines()[0]


def test_shellcheck_finds_no_fault():
    done = subprocess.run(["shellcheck", *DEPLOY.glob("*.sh")], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([""], "The domain is missing"),
        (["https://yams.example"], "not a domain name"),
        (["yams.example/yams"], "not a domain name"),
        (["yams.example:8443"], "not a domain name"),
        (["école.example"], "not a domain name"),
        (["yams..example"], "not a domain name"),
        (["yams"], "not a domain name"),
        (["127.0.0.1"], "not a domain name"),
        (["yams.example", "--run-by"], "--run-by needs a value"),
        (["yams.example", "--run-by", "the", "school"], "One word too many: school"),
        (["yams.example", "--run-by", "two\nlines"], "one line"),
        (["yams.example", "--proxy=nginx"], "caddy or own"),
        (["yams.example", "--force"], "Unknown option: --force"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    code, said = install(*arguments)
    assert (code, cause in said) == (2, True), said


def test_good_arguments_still_need_root():
    good = ("Yams.Example", "--run-by=L’école, 100 % à l’écoute", "--proxy", "own")
    assert install(*good) == (1, "Run this as root.")
    assert install(*good, language="fr_FR.UTF-8")[1].startswith("Lancez")
    assert install("--help")[0] == 0
