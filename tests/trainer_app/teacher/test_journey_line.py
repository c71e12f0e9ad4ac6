from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.pupil.travelling import pass_stages
from tests.trainer_app.teacher.test_pupils_page import opened, shown
from trainer_app.records.school import access
from trainer_app.records.school.pupils import Pupil, add_pupil


def test_a_pupils_page_gives_their_stages_and_crowns_once_they_have_any(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    child = Sitting(folder, add_pupil(folder, Pupil("", "Léa")))
    assert "Voyage" not in shown(opened(folder, pupil=child.pupil.id))
    pass_stages(child, ["first_steps", "twins"], stars=6)
    assert "2 sur 48 étapes, 4 sur 6 couronnes" in shown(opened(folder, pupil=child.pupil.id))
