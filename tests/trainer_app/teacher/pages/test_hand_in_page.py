from dataclasses import replace

from streamlit.testing.v1 import AppTest

from tests.trainer_app.records.playing import Table
from tests.trainer_app.teacher.sign_in.test_access import one_page
from trainer_app.records.answers.history import read_answers
from trainer_app.records.intake.hand_in_file import Delivery
from trainer_app.records.intake.waiting_files import waiting_files
from trainer_app.records.school import access
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.web.address import Address
from trainer_app.web.hosting import Site


def test_an_unmatched_file_stays_listed_and_a_wrong_match_is_flagged_then_moved(
    folder, tmp_path, monkeypatch
):
    home = Folder(tmp_path / "home")
    table = Table(home, add_pupil(home, Pupil("", "Léa")))
    table.answer(3)
    hers = Delivery("lea.json", table.pupil.id, "Léa", list(table.stored[:2]))
    other = replace(hers, file="zoe.json", sender="pzoe", name="Zoé", rows=list(table.stored[2:]))
    lea, tom = (add_pupil(folder, Pupil("", name)).id for name in ("Léa", "Tom"))
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    site = Site(folder, Address())
    waiting_files(folder).uploaded = [hers, other]  # As a reload leaves them.

    def opened():
        page = AppTest.from_function(one_page, args=(site, "pupils"), default_timeout=60)
        page.query_params["tab"] = "files"
        return page.run()

    def shown():
        return "".join(element.proto.body for element in page.get("html"))

    def control(kind, words):
        return next(one for one in getattr(page, kind) if words in one.label)

    page = opened()
    control("selectbox", "lea").set_value(2).run()
    assert "au nom de Léa, et va à Tom" in shown()
    control("button", "Ajouter 1").click().run()
    page = opened()
    assert "1 envoi n’a pas été ajouté" in shown()
    assert control("selectbox", "zoe").value == 0

    control("selectbox", "à déplacer").set_value(1).run()
    control("selectbox", "Le bon élève").set_value(1).run()
    assert ("2 réponses" in shown(), control("button", "Déplacer").disabled) == (True, True)
    control("checkbox", "bien ceux de Léa").check().run()
    control("button", "Déplacer").click().run()
    assert [len(read_answers(folder, one)) for one in (lea, tom)] == [2, 0]
