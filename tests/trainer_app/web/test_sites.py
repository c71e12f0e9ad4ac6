from contextvars import copy_context

from tests.trainer_app.spaces_on_disk import new_space
from trainer_app.records.spaces.directory import open_directory
from trainer_app.web import sites
from trainer_app.web.address import Address


def test_only_so_many_spaces_are_open_and_an_idle_one_holds_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(sites, "MOST_OPEN", 2)
    directory = open_directory(tmp_path, may_create=True)
    a, b, c = (new_space(directory).space for _ in range(3))
    served = sites.many_spaces(directory, Address())
    for space in (a, b, a, c):
        copy_context().run(served.of, space)
    assert [site.folder.space for site in served.in_use()] == [a, c]
    assert {path.parent.name for path in tmp_path.rglob("*-wal")} == {a, c}
    served.close_idle(0)
    assert (served.in_use(), list(tmp_path.rglob("*-wal"))) == ([], [])
