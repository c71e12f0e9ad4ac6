from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.pupil.travelling import finish, pass_stages
from tests.trainer_app.teacher.using import opened, shown
from trainer_app.records.school import access
from trainer_app.records.school.pupils import Pupil, add_pupil


def test_a_pupils_page_gives_their_stages_and_crowns_once_they_have_any(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    child = Sitting(folder, add_pupil(folder, Pupil("", "Léa")))
    assert "Voyage" not in shown(opened(folder, "pupils", pupil=child.pupil.id))
    pass_stages(child, ["first_steps", "twins"], stars=6)
    line = shown(opened(folder, "pupils", pupil=child.pupil.id)).partition("Voyage")[2][:80]
    assert ("2 sur 54" in line, "4 sur 6" in line) == (True, True)


def test_the_list_of_games_names_stages_and_the_days_game(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    child = Sitting(folder, add_pupil(folder, Pupil("", "Léa")))
    for action in ("stage", "daily"):
        child.send(action)
        finish(child)
    child.send("shop", buy="pirate_hat")
    page = opened(folder, "pupils", pupil=child.pupil.id)
    page.session_state["games"] = True
    [games] = (box for box in page.run().selectbox if box.label == "Partie")
    assert [title.split(" · ")[0] for title in games.options] == [
        "Partie du jour",
        "Étape 1\xa0: Les premiers pas",
    ]
