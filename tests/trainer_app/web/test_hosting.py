import pytest

from exercises.messages import YamsError
from trainer_app.records.school.password import set_password
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.tablets import remember_open, was_left_open
from trainer_app.web.address import Address
from trainer_app.web.devices import MOST_DEVICES, Device, Devices
from trainer_app.web.hosting import Site

PASSWORD = "une craie bleue"


def test_the_classrooms_rules_hold_for_as_long_as_a_tablet_can_connect(folder):
    set_password(folder, PASSWORD)
    moves = []
    site = Site(folder, Address(), lambda host: moves.append((host, site.set_up)))
    site.open_to_tablets(True)
    assert was_left_open(folder)
    site.open_to_tablets(False)
    assert moves == [("0.0.0.0", SetUp.CLASSROOM), ("127.0.0.1", SetUp.CLASSROOM)]
    assert (site.set_up, was_left_open(folder)) == (SetUp.HOME, False)


def test_nothing_opens_without_a_password(folder):
    with pytest.raises(YamsError):
        Site(folder, Address(), pytest.fail).open_to_tablets(True)
    remember_open(folder, True)
    assert not was_left_open(folder)


def test_a_taken_port_leaves_the_switch_off(folder):
    def refuse(_):
        raise YamsError("error.port_taken", port=8501)

    set_password(folder, PASSWORD)
    site = Site(folder, Address(), refuse)
    with pytest.raises(YamsError):
        site.open_to_tablets(True)
    assert (site.set_up, was_left_open(folder)) == (SetUp.HOME, False)


def test_a_proxy_or_a_chosen_address_has_no_switch():
    assert Address().has_switch
    assert not Address(public_url="https://school.invalid").has_switch
    assert not Address("192.0.2.7").has_switch


def test_each_other_device_counts_once_up_to_a_limit():
    devices = Devices()
    for address in ("127.0.0.1", "192.0.2.1", "192.0.2.7", "192.0.2.7"):
        devices.note(Device(address, "Mozilla/5.0 (Linux; Android 9)", ""), "192.0.2.1")
    assert [(one.address, one.kind) for one in devices.seen()] == [("192.0.2.7", "Android")]
    for number in range(2 * MOST_DEVICES):
        devices.note(Device(f"2001:db8::{number}", "", ""), "192.0.2.1")
    assert len(devices.seen()) == MOST_DEVICES
