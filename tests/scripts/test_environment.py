import environment
import pytest


@pytest.mark.parametrize(
    ("platform", "largest", "cause"),
    [
        ("win-arm64", 2**63 - 1, "ARM64"),
        ("win32", 2**31 - 1, "32-bit"),
        ("linux-armv7l", 2**31 - 1, "32-bit"),
    ],
)
def test_a_python_with_no_libraries_is_named_before_any_installing(
    monkeypatch, tmp_path, platform, largest, cause
):
    monkeypatch.setattr(environment, "VENV", tmp_path)
    monkeypatch.setattr(environment.sysconfig, "get_platform", lambda: platform)
    monkeypatch.setattr(environment.sys, "maxsize", largest)
    monkeypatch.setattr(environment, "subprocess", None)
    with pytest.raises(SystemExit, match=cause) as stop:
        environment.install()
    assert "internet" not in str(stop.value)


@pytest.mark.parametrize(
    "platform", ["win-amd64", "linux-x86_64", "linux-aarch64", "macosx-14.0-arm64"]
)
def test_other_pythons_are_let_through(platform):
    assert environment.unfit_python(platform, 64) == ""
