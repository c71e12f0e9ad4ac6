import time

from streamlit.testing.v1 import AppTest

from benchmarks.harness import Server
from tests.trainer_app.teacher.sign_in.test_access import one_page
from trainer_app.records.school import access
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.upkeep.kept_backups import kept_backups
from trainer_app.web.address import Address
from trainer_app.web.hosting import Site


def test_the_served_app_keeps_a_backup_that_the_page_shows_and_then_restores(folder, monkeypatch):
    lea = add_pupil(folder, Pupil("", "Léa", "CE1 A"))
    with Server(folder.root):
        deadline = time.monotonic() + 20
        while not kept_backups(folder) and time.monotonic() < deadline:
            time.sleep(0.05)
    add_pupil(folder, Pupil("", "Tom", "CE1 A"))
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    page = AppTest.from_function(
        one_page, args=(Site(folder, Address()), "settings"), default_timeout=60
    )
    page.query_params["tab"] = "backups"
    page.run()
    next(box for box in page.selectbox if "gardée" in box.label).set_value(1).run()
    shown = "".join(element.proto.body for element in page.get("html"))
    assert "CE1 A\u00a0:</b> Léa" in shown
    assert "quittera la liste\u00a0: Tom." in shown
    assert len(all_pupils(folder)) == 2
    next(box for box in page.checkbox if "remplacées" in box.label).check().run()
    next(one for one in page.button if "Restaurer" in one.label).click().run()
    assert (list(page.exception), all_pupils(folder)) == ([], [lea])
