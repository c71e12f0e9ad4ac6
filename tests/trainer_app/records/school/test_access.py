import time

from trainer_app.records.school import access
from trainer_app.records.school.password import store_password
from trainer_app.records.storage.store import StorageError


def test_a_teacher_who_stays_active_through_a_full_disk_stays_signed_in(folder, monkeypatch):
    def full(*_):
        raise StorageError("error.cannot_save", cause="")

    def is_in_after(minutes):
        monkeypatch.setattr(time, "time", lambda: start + 60 * minutes)
        return access.is_teacher(folder, cookie, is_active=True)

    store_password(folder, {})
    start, cookie = time.time(), access.sign_in_teacher(folder, "")
    with monkeypatch.context() as disk:
        disk.setattr(folder, "run", full)
        assert is_in_after(10)
    assert [is_in_after(minutes) for minutes in (20, 30, 46)] == [True, True, False]
