from datetime import timedelta

from streamlit.testing.v1 import AppTest

from tests.trainer_app.teacher.sign_in.test_access import one_page
from tests.trainer_app.teacher.using import opened, shown
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.intake.waiting_files import receive_file
from trainer_app.records.school import access
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.groups import add_group
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Scratch
from trainer_app.records.sync.feeds import note_synced, open_feed
from trainer_app.web.address import Address
from trainer_app.web.hosting import Site


def test_a_new_class_shows_late_work_waiting_files_and_all_who_have_not_played(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    ids = [add_pupil(folder, Pupil("", f"<i>{letter}</i>")).id for letter in "ABCDEF"]
    today = times.now().date()
    assign(folder, ids, [Task(1)], today - timedelta(1), today - timedelta(3))
    for count in range(1, 5):
        assign(folder, ids[:1], [Task(count)], today + timedelta(1))
    home = Scratch()
    receive_file(folder, hand_in_file(home, add_pupil(home, Pupil("", "Zoé"))), "zoe.json")
    site = Site(folder, Address())
    page = AppTest.from_function(one_page, args=(site, "today"), default_timeout=60).run()
    body = shown(page)
    for text in ("Pas assez de réponses", "0 sur 6 <b>en retard", "jamais joué"):
        assert text in body
    assert "<i>A" not in body
    homework, _, attention = body.partition("À surveiller")
    assert ("&lt;i&gt;F" in homework, "&lt;i&gt;" in attention) == (True, False)
    links = [link.proto.label for link in page.get("page_link")]
    assert any(label.startswith("Fichiers des familles à vérifier (1") for label in links)


def test_groups_are_offered_for_printing_once_there_is_one(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    pupil = add_pupil(folder, Pupil("", "Léa"))
    page = opened(folder, "today")
    page.query_params["tab"] = "groups"
    assert "groups.pdf" not in shown(page.run())
    add_group(folder, "Bleus", [pupil.id])
    assert "groups.pdf" in shown(page.run())


def test_a_devices_last_sync_is_shown_only_for_a_child_who_has_one(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    lea, tom = (add_pupil(folder, Pupil("", name)).id for name in ("Léa", "Tom"))
    assign(folder, [lea, tom], [Task(1)], times.now().date() + timedelta(1))
    assert "Yams à la maison" not in shown(opened(folder, "today"))
    open_feed(folder, lea)
    note_synced(folder, lea)
    line = shown(opened(folder, "today")).partition("Yams à la maison")[2].partition("<")[0]
    assert "Léa" in line
    assert "Tom" not in line
    assert "Yams à la maison" in shown(opened(folder, "pupils", pupil=lea))
    assert "Yams à la maison" not in shown(opened(folder, "pupils", pupil=tom))
