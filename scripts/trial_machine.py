"""A throwaway Debian under systemd-nspawn, on a network of its own that nobody else can reach."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

_CGROUPS = Path("/sys/fs/cgroup")
_CERTIFICATES = "usr/local/share/ca-certificates"
# These say which registries pip and npm use, and whom they trust.
_PASSED_ON = ("PIP_INDEX_URL", "PIP_CERT", "NPM_CONFIG_REGISTRY", "NODE_EXTRA_CA_CERTS")
_SLIRP_DNS = "10.0.2.3"


def wait_until(is_so: Callable[[], object], seconds: int = 90) -> None:
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline, f"Not so after {seconds} s"
        time.sleep(0.3)


def make_debian(suite: str, root: Path) -> None:
    mirror = os.environ.get("DEBIAN_MIRROR", "").split()
    least = ["--variant=minbase", "--include=systemd,systemd-sysv,dbus,ca-certificates"]
    subprocess.run(["debootstrap", *least, suite, root, *mirror], check=True)


class Machine:
    def __init__(self, root: Path, cgroup: Path) -> None:
        self.root, self.cgroup = root, cgroup

    def start(self) -> None:
        join = ["sh", "-c", 'echo $$ >"$0/cgroup.procs" && exec "$@"', str(self.cgroup / "start")]
        options = ["--register=no", "--keep-unit", "--resolv-conf=off", "--link-journal=no"]
        # A unit's IPAddressDeny needs this system call.
        options += ["--system-call-filter=bpf", "--console=passive", "--machine", self.cgroup.name]
        (self.cgroup / "start").mkdir()
        with self.root.with_name("console.log").open("ab") as log:
            command = [*join, "systemd-nspawn", "-qbD", str(self.root), *options]
            self.nspawn = subprocess.Popen(command, stdout=log, stderr=log)
        children = psutil.Process(self.nspawn.pid).children
        wait_until(lambda: [one for one in children() if one.name() == "systemd"])
        self.init = next(one.pid for one in children() if one.name() == "systemd")
        wait_until(lambda: self.attempt("systemctl -q is-active multi-user.target")[0] == 0)

    def stop(self) -> None:
        self.nspawn.terminate()
        self.nspawn.wait(120)
        for inner, _, _ in os.walk(self.cgroup / "start", topdown=False):
            Path(inner).rmdir()

    def attempt(self, script: str) -> tuple[int, str]:
        """Run it as the machine's root. Returns its exit code and all that it printed."""
        settings = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        settings |= {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "HOME": "/root"}
        done = subprocess.run(
            ["nsenter", "-at", str(self.init), "bash", "-ec", f"exec 2>&1; cd; {script}"],
            env={**settings, "LANG": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        )
        return done.returncode, done.stdout.strip()

    def run(self, script: str) -> str:
        code, said = self.attempt(script)
        assert code == 0, f"{script}\n{said}"
        return said


@contextmanager
def own_network(command: list[str]) -> Iterator["subprocess.Popen[bytes]"]:
    """Start `command` with its own mounts and loopback. It can call out, and nobody can call in."""
    with subprocess.Popen(["unshare", "--net", "--mount", *command]) as inner:
        ours = Path("/proc/self/ns/net").readlink()
        wait_until(lambda: Path(f"/proc/{inner.pid}/ns/net").readlink() != ours)
        slirp = ["slirp4netns", "--configure", "--disable-host-loopback", str(inner.pid), "tap0"]
        with subprocess.Popen(slirp, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as link:
            try:
                yield inner
            finally:
                link.terminate()


@contextmanager
def booted(debian: Path) -> Iterator[Machine]:
    """Inside `own_network`, boot a copy of that root. Its mounts end with it."""
    with TemporaryDirectory(prefix="yams-trial-") as place, ExitStack() as after:
        root, cgroup = Path(place, "root"), _CGROUPS / f"yams-trial-{os.getpid()}"
        subprocess.run(["cp", "-a", debian, root], check=True)
        (root / "etc/resolv.conf").write_text(f"nameserver {_SLIRP_DNS}\n")
        (root / "etc/hosts").write_text("127.0.0.1 localhost yams.localhost other.localhost\n")
        shutil.copytree(Path("/", _CERTIFICATES), root / _CERTIFICATES, dirs_exist_ok=True)
        subprocess.run(["mount", "-t", "cgroup2", "cgroup2", _CGROUPS], check=True)
        cgroup.mkdir()
        after.callback(cgroup.rmdir)
        machine = Machine(root, cgroup)
        after.callback(machine.stop)
        machine.start()
        machine.run("update-ca-certificates")
        yield machine
