import ctypes
import os
from types import SimpleNamespace

import pytest

from trainer_app.server import staying_awake
from trainer_app.server.staying_awake import SILENCE_SECONDS, StayingAwake
from trainer_app.web.devices import Device, Devices

OWN, TABLET = "192.0.2.1", Device("192.0.2.7", "iPad", "")


def morning(monkeypatch, platform):
    """The teacher is alone, a tablet plays and falls silent, then one plays until it is cut off."""
    monkeypatch.setattr(staying_awake, "sys", SimpleNamespace(platform=platform))
    awake = StayingAwake(devices := Devices())
    devices.note(Device(OWN, "", ""), OWN)
    awake.follow()
    yield "alone"
    for device in (TABLET, TABLET):
        devices.note(device, OWN)
        awake.follow()
    yield "playing"
    devices.last_heard -= SILENCE_SECONDS
    awake.follow()
    yield "silent"
    devices.note(TABLET, OWN)
    awake.follow()
    devices.forget()
    awake.follow()
    yield "cut off"


def test_windows_is_asked_to_stay_awake_only_while_a_tablet_is_heard(monkeypatch):
    asked = []
    kernel = SimpleNamespace(SetThreadExecutionState=lambda flags: asked.append(flags.value))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    on, off = 0x80000001, 0x80000000
    expected = [[], [on], [on, off], [on, off, on, off]]
    assert [list(asked) for _ in morning(monkeypatch, "win32")] == expected


@pytest.mark.parametrize(
    ("platform", "program"), [("darwin", "caffeinate"), ("linux", "systemd-inhibit")]
)
def test_elsewhere_a_program_runs_for_as_long(monkeypatch, tmp_path, platform, program):
    log = tmp_path / "log"
    (tmp_path / program).write_text(
        f'#!/bin/sh\nfor last; do :; done\necho on >> "{log}"\n"$last"\necho off >> "{log}"\n'
    )
    (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    log.touch()
    seen = {moment: log.read_text().split() for moment in morning(monkeypatch, platform)}
    assert (seen["alone"], seen["silent"]) == ([], ["on", "off"])
    assert "off" not in seen["playing"]
    assert seen["cut off"] == ["on", "off"] * 2


def test_a_linux_with_no_systemd_serves_all_the_same(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert list(morning(monkeypatch, "linux"))[-1] == "cut off"
