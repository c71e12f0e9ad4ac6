import pytest

from tests.trainer_app.records.playing import Table, logged
from tests.trainer_app.teacher.using import choose, control, opened, shown
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.upkeep.sittings import corrections_of

pytestmark = pytest.mark.usefixtures("signed_in")


class Sittings:
    """The part of a pupil's page that corrects sittings."""

    def __init__(self, folder, pupil):
        self.page = opened(folder, "pupils", pupil=pupil.id)
        self.run()

    def run(self):
        self.page.session_state["sittings"] = True  # With no browser, a fold forgets its state.
        return shown(self.page.run())

    def agree_to(self, deed):
        for label, option in (("Séance", "réponses"), ("Que faire", deed)):
            self.page.session_state["sittings"] = True
            choose(self.page, label, option)
        assert control(self.page.button, " la séance").disabled
        control(self.page.checkbox, "la bonne séance").check()
        return self.run()

    def press(self, label):
        control(self.page.button, label).click()
        return self.run()


@pytest.fixture
def tom(folder):
    return add_pupil(folder, Pupil("", "Tom"))


def test_a_pupil_who_has_not_played_has_nothing_to_correct(folder, tom):
    assert "séance" not in Sittings(folder, tom).run()


@pytest.mark.parametrize(
    ("deed", "told", "to_tom"), [("Retirer", "retirée", 0), ("à Tom", "attribuée à Tom", 3)]
)
def test_a_sitting_is_taken_once_from_two_tabs_and_put_back_once_after_a_reload(
    folder, table, tom, deed, told, to_tom
):
    table.answer(3)
    before, tabs = table.stored, [Sittings(folder, table.pupil) for _ in range(2)]
    assert all("3 réponses.</li>" in tab.agree_to(deed) for tab in tabs)
    for tab in tabs:
        assert f"Séance {told}" in tab.press(" la séance")
    assert (table.stored, len(logged(folder, tom.id))) == ((), to_tom)
    assert len(corrections_of(folder, table.pupil.id)) == 1

    for tab in [Sittings(folder, table.pupil) for _ in range(2)]:
        assert f"Séance {told}" not in tab.press("Rétablir")
    assert (table.stored, read_answers(folder, tom.id)) == (before, [])
    assert tuple(logged(folder, table.pupil.id)) == before


def test_a_tick_does_not_cover_answers_that_the_child_has_given_since(folder):
    table = Table(folder, add_pupil(folder, Pupil("", "Léa")))
    table.answer(3)
    tab = Sittings(folder, table.pupil)
    tab.agree_to("Retirer")
    table.answer(1)
    assert "4 réponses.</li>" in tab.press("Retirer la séance")
    assert len(table.stored) == 4
