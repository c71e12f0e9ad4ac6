"""Set a server up in a throwaway Debian, and do on it what docs/server.md says.

Run it as root with the tests' Python. It needs Debian's debootstrap, systemd-container, slirp4netns
and chromium, and takes about ten minutes. DEBIAN_MIRROR, PIP_INDEX_URL, NPM_CONFIG_REGISTRY and
this machine's own certificates are passed on.
"""

import argparse
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from environment import ROOT
from playwright.sync_api import Browser, Page, expect, sync_playwright
from pypdf import PdfReader
from trial_machine import Machine, booted, make_debian, own_network, wait_until

sys.path.insert(0, str(ROOT))

from benchmarks.harness import Child, launch_chromium

DOMAIN = "yams.localhost"
URL = f"https://{DOMAIN}"
PASSWORD = "une craie bleue"
RUN_BY = 'L’école "des $PINS", 100%h \\ `ouverte`'
INSTALL = "cd yams; bash deploy/install.sh"
GUIDE = (ROOT / "docs/server.md").read_text("utf-8")


def documented(words: str, space: str = "") -> str:
    """The one block of commands in the guide that has these words."""
    [block] = [one for one in re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL) if words in one]
    block = block.replace("yams.example.org", DOMAIN).replace("apt install", "apt-get install -y")
    return "cd yams\n" + re.sub(r"\bID\b", space, block)


class Trial:
    def __init__(self, machine: Machine, browser: Browser) -> None:
        self.machine, self.browser, self.run = machine, browser, machine.run
        self.space = self.folder = self.pupil = self.link = ""
        self.records: object = None

    def yams(self, arguments: str) -> Any:
        return json.loads(self.run(f"yams {arguments} --json"))

    def page(self, path: str) -> Page:
        page = self.browser.new_page(ignore_https_errors=True, locale="fr")
        page.set_default_timeout(90_000)
        page.goto(URL + path)
        return page

    def refuses(self, script: str, cause: str) -> None:
        code, said = self.machine.attempt(script)
        assert code != 0, said
        assert cause in said, said

    def wait_for_health(self, path: str = "") -> None:
        ask = f"curl -fsk {URL}{path}/health"
        wait_until(lambda: self.machine.attempt(ask)[0] == 0)

    def read_records(self) -> object:
        return self.yams("space list"), self.yams(f"report --data {self.folder}")

    def check_nothing_is_lost(self) -> None:
        self.wait_for_health()
        assert self.read_records() == self.records
        with self.page(self.link) as child:
            child.get_by_text("Léa").first.wait_for()
        self.print_cards()
        assert self.run("find /var/lib/yams /var/backups/yams ! -user yams") == ""

    def print_cards(self) -> None:
        with self.page("/sign-in") as page:
            self.fill_in(page)
            with page.expect_download() as download:
                page.evaluate(f"location = '/yams/teacher/cards.pdf?pupil={self.pupil}'")
            [sheet] = PdfReader(io.BytesIO(download.value.path().read_bytes())).pages
        assert "Léa" in sheet.extract_text()

    def fill_in(self, page: Page) -> None:
        page.locator("[name=name]").fill("ce1")
        for field in page.locator("[type=password]").all():
            field.fill(PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_test_id("stMain").get_by_role("heading").first.wait_for()

    def install_and_join(self) -> None:
        said = self.run(f"{INSTALL} {DOMAIN} --run-by {shlex.quote(RUN_BY)}")
        print(said)
        [invitation] = re.findall(rf"{URL}(/invitation\S+)", said)
        with self.page(invitation) as page:
            expect(page.locator("body")).to_contain_text(RUN_BY)
            self.fill_in(page)
        [space] = self.yams("space list")["spaces"]
        self.space, self.folder = space["id"], space["folder"]
        self.run(f"echo {PASSWORD} | yams space add cp --stdin")
        self.refuses("yams check", "holds many spaces")
        print(self.run("systemd-analyze security yams | tail -1"))

    def play_and_print(self) -> None:
        pupil = self.yams(f"pupil add Léa --data {self.folder}")
        self.pupil, self.link = pupil["id"], pupil["link"]
        child = Child(8501, self.link)
        child.send("start")
        child.finish_game()
        with self.page(self.link) as page:
            page.get_by_test_id("parents").click()
            page.get_by_test_id("play-offline").click()
            page.locator("[data-testid=sync][data-waiting='0']").wait_for()
        with self.page(self.link) as page:
            page.get_by_test_id("new-game").click()
            page.get_by_test_id("roll").click()
            page.locator("[data-move='1']").wait_for()
            page.get_by_test_id("coach").click()
            wait_until(lambda: self.run("find /var/lib/yams -path '*/cache/*' -size +1k"))
        self.records = self.read_records()
        self.check_nothing_is_lost()

    def kill_and_reboot(self) -> None:
        for _ in range(6):
            self.run("systemctl kill -s KILL yams")
            wait_until(lambda: self.machine.attempt("systemctl is-active yams")[0] != 0)
            wait_until(lambda: self.machine.attempt("systemctl is-active yams")[0] == 0)
        self.run(f"systemctl stop yams; curl -sk '{URL}{self.link}'")
        assert self.link.partition("=")[2] not in self.run("journalctl")
        self.machine.stop()
        self.machine.start()
        self.check_nothing_is_lost()

    def back_up(self) -> None:
        settings = "RESTIC_REPOSITORY=/srv/offsite\nRESTIC_PASSWORD='a long password'\n"
        (self.machine.root / "etc/default/yams-offsite").write_text(settings)
        self.run(documented("restic init"))
        assert "yams-backup.service" in self.run("systemctl list-timers")
        self.run("systemctl start yams-backup")
        wait_until(lambda: "Finished" in self.run("journalctl -u yams-offsite"))
        assert "Spaces copied: 2." in self.run("journalctl -u yams-backup")

    def upgrade_beside_another_site(self) -> None:
        last = self.run("readlink /opt/yams")
        self.refuses(f"{INSTALL} other.localhost", "--new-domain")
        self.run("printf 'other.localhost {\\n respond hello\\n}\\n' >/etc/caddy/Caddyfile")
        self.refuses(INSTALL, "settings of your own")
        self.run("sed -i '1i import yams.caddy' /etc/caddy/Caddyfile")
        assert "/invitation" not in self.run(documented("install.sh\n"))
        assert self.run("ls -d /opt/yams-releases/*") == self.run("readlink /opt/yams") != last
        assert self.run("curl -sk --retry 5 --retry-all-errors https://other.localhost") == "hello"
        with self.page("/") as page:
            expect(page.locator("body")).to_contain_text(RUN_BY)
        self.check_nothing_is_lost()

    def survive_bad_releases(self) -> None:
        state = "ls -d /opt/yams-releases/*; readlink /opt/yams; cat /etc/default/yams /etc/caddy/*"
        last = self.run(state)
        for file in ("pyproject.toml", "trainer_app/server/run.py", "deploy/Caddyfile"):
            self.run(f"rm -rf bad; cp -r yams bad; echo 'broken {{' >>bad/{file}")
            self.refuses("bash bad/deploy/install.sh --run-by other", "The last release is running")
            assert self.run(state) == last
        self.check_nothing_is_lost()

    def mend_a_damaged_space(self) -> None:
        damage = f"systemctl stop yams; echo lost >{self.folder}/yams.sqlite3; systemctl start yams"
        self.run(damage)
        self.refuses("systemctl start yams-backup", "failed")
        self.run(documented("yams.ID", self.space))
        self.check_nothing_is_lost()
        wait_until(lambda: self.run(f"find {self.folder} -path '*/backups/*.zip'"))
        wait_until(lambda: self.run(f"find {self.folder} -path '*/answers/*.csv'"))
        self.run(damage)
        repair = documented("--repair", self.space)
        self.run(repair.replace("password NAME", f"password ce1 --stdin <<<'{PASSWORD}'"))
        self.check_nothing_is_lost()

    def serve_one_folder_by_hand(self) -> None:
        self.run(
            "systemctl disable --now yams yams-backup.timer yams-offsite; userdel yams\n"
            "rm -r /opt/yams* /var/lib/yams* /var/backups/yams /etc/default/yams"
            " /usr/local/bin/yams /etc/systemd/system/yams* /etc/caddy/yams.caddy"
        )
        self.run(f"""cd yams; useradd --system yams
            python3 -m venv /opt/yams; /opt/yams/bin/pip install -q .
            install -d -o yams -g yams -m 700 /var/lib/yams
            echo {PASSWORD} |
                runuser -u yams -- /opt/yams/bin/yams password --data /var/lib/yams --stdin
            cp deploy/yams.service /etc/systemd/system/; cp deploy/Caddyfile /etc/caddy/
            sed -i s/school.example/{DOMAIN}/ /etc/systemd/system/yams.service /etc/caddy/Caddyfile
            systemctl enable --now yams; systemctl reload caddy""")
        self.wait_for_health("/yams")
        with self.page("/") as page:
            page.get_by_text("Scanne le code QR").wait_for()
        self.refuses(f"{INSTALL} {DOMAIN}", "one-folder")

    def come_back_on_a_new_server(self) -> None:
        assert "/invitation" in self.run(documented("yams.one-folder"))
        self.run("systemctl start yams-backup")
        self.run(documented("restic restore"))
        self.refuses("systemctl start yams-backup", "failed")  # It would empty the copy.
        self.run(documented("yams.before"))
        self.check_nothing_is_lost()
        self.run("systemctl start yams-backup")


def try_on(debian: Path) -> None:
    with booted(debian) as machine, sync_playwright() as playwright:
        listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
        for name in filter(None, listed.split("\0")):
            (copy := machine.root / "root/yams" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy)
        trial = Trial(machine, launch_chromium(playwright))
        steps = (
            *(trial.install_and_join, trial.play_and_print, trial.kill_and_reboot, trial.back_up),
            *(trial.upgrade_beside_another_site, trial.survive_bad_releases),
            *(trial.mend_a_damaged_space, trial.serve_one_folder_by_hand),
            trial.come_back_on_a_new_server,
        )
        try:
            for step in steps:
                start = time.monotonic()
                step()
                print(f"{step.__name__}: {time.monotonic() - start:.0f} s", flush=True)
        except BaseException:
            print(machine.run("journalctl -u 'yams*' -n 60"))
            raise
    print(f"{len(steps)} passed, 0 failed")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", default="trixie", help="such as bookworm")
    parser.add_argument("--keep", type=Path, help="where the fresh Debian is kept for later runs")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        try_on(options.keep)
        return 0
    tools = ("debootstrap", "systemd-nspawn", "slirp4netns")
    if os.geteuid() or not all(map(shutil.which, tools)):
        parser.error("run it as root, after: apt install debootstrap systemd-container slirp4netns")
    with TemporaryDirectory() as place:
        debian = options.keep or Path(place, "debian")
        if not debian.exists():
            make_debian(options.suite, debian)
        with own_network([sys.executable, __file__, "--inside", "--keep", str(debian)]) as inner:
            return inner.wait()


if __name__ == "__main__":
    sys.exit(main())
