from dataclasses import replace
from datetime import date

import pytest

from tests.trainer_app.teacher.using import opened, shown
from trainer_app.records.school import access
from trainer_app.records.school.pupils import Pupil, add_pupil, editing_pupils
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times


@pytest.fixture
def checks(monkeypatch):
    """Whether each check of who is there counted as the teacher's activity."""
    seen = []
    monkeypatch.setattr(
        access, "is_teacher", lambda *_, is_active=False: seen.append(is_active) or True
    )
    return seen


def box(page, label):
    return next(one for one in page.selectbox if one.label == label)


def test_the_chosen_class_survives_a_rename_and_a_reload(folder, checks):
    *_, zoe = [add_pupil(folder, Pupil("", *one)) for one in ("aA", "bB", "zC")]
    page = opened(folder, "settings")
    box(page, "Classe").set_value(2).run()
    with editing_pupils(folder) as stored:
        stored[zoe.id] = replace(zoe, class_name="AB")
    for after in (opened(folder, "settings", **page.query_params), page.run()):
        classes = box(after, "Classe")
        assert classes.options[classes.value] == "AB"


@pytest.mark.parametrize(
    ("first", "said"),
    [("2026-10-05", "Du 2 septembre 2026 au 5 octobre 2026"), ("no", "Du 1er août")],
)
def test_chosen_dates_come_from_the_address_in_either_order(
    folder, checks, monkeypatch, first, said
):
    now = times.now().replace(2026, 12, 1)
    monkeypatch.setattr(times, "now", lambda: now)
    page = opened(folder, "settings", period="dates", **{"from": first, "to": "2026-09-02"})
    assert said in shown(page)


def test_terms_are_saved_only_in_order_and_a_day_stays_in_its_month(folder, checks):
    page = opened(folder, "settings", tab="year")
    box(page, "Périodes dans l’année").set_value(4).run()
    box(page, "Période 2\u00a0: premier jour · Jour").set_value(30).run()
    box(page, "Période 2\u00a0: premier jour · Mois").set_value(5).run()
    page.button[0].click().run()
    assert "doit commencer après" in shown(page)
    assert read_settings(folder).terms == ("12-01", "03-15")
    box(page, "Période 2\u00a0: premier jour · Mois").set_value(9).run()
    box(page, "Période 2\u00a0: premier jour · Jour").set_value(30).run()
    box(page, "Période 2\u00a0: premier jour · Mois").set_value(10).run()
    page.button[0].click().run()
    [day, *others] = read_settings(folder).terms
    assert (date.fromisoformat(f"2026-{day}").month, others) == (11, ["12-01", "03-01", "05-01"])
    assert "C’est enregistré" in shown(page)


def test_a_refresh_checks_who_is_there_and_does_not_put_idleness_off(folder, checks):
    page = opened(folder, "settings")
    assert checks[0]
    checks.clear()
    page.session_state["is_refresh"] = True
    page.run()
    assert set(checks) == {False}
    page.run()
    assert True in checks
