from datetime import timedelta

import pytest

from tests.trainer_app.teacher.using import opened, shown
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.school import access
from trainer_app.records.school.assignments import Task, all_assignments, assign
from trainer_app.records.school.groups import add_group
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.school_year import periods
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage import times
from trainer_app.teacher.shell.page_context import PageContext
from trainer_app.web.address import Address
from trainer_app.web.hosting import Site


@pytest.fixture
def ids(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    named = [("Ali", "A", "cp"), ("Léa", "A", "ce1"), ("Tom", "A", "ce1"), ("Zoé", "B", "cm")]
    return {one[0]: add_pupil(folder, Pupil("", *one)).id for one in named}


def button(page, label):
    return next(one for one in page.button if one.label == label)


@pytest.mark.parametrize(
    ("shortcut", "names"), [("Les CE1 (2)", ["Léa", "Tom"]), ("Bleus (2)", ["Ali", "Tom"])]
)
def test_one_click_picks_a_level_or_a_group_within_the_class(folder, ids, shortcut, names):
    add_group(folder, "Bleus", [ids["Ali"], ids["Tom"], ids["Zoé"]])
    page = opened(folder, "work", tab="assignments")
    button(page, shortcut).click().run()
    button(page, "Donner à 2 élèves").click().run()
    assert [work.pupils for work in all_assignments(folder)] == [[ids[name] for name in names]]


def test_withdrawing_work_counts_its_pupils_asks_and_spares_another_class(folder, ids):
    assign(folder, ids.values(), [Task(1)], times.now().date())
    page = opened(folder, "work", tab="assignments")
    button(page, "Modifier ou retirer").click().run()
    assert "3 élèves ne verront plus ce travail" in shown(page)
    assert button(page, "Retirer").disabled
    page.checkbox[0].check().run()
    button(page, "Retirer").click().run()
    assert [work.pupils for work in all_assignments(folder)] == [[ids["Zoé"]]]


def test_a_new_year_moves_up_once_and_erases_only_the_leavers(folder, ids):
    page, other_tab = (opened(folder, "settings", tab="year") for _ in range(2))
    other_tab.checkbox[0].check().run()
    button(page, "Les CP (1)").click().run()
    page.session_state["keep_A_0"] = [ids["Tom"]]
    page.text_input(key="next_A_0").set_value("B")
    page.text_input(key="next_B_0").set_value("C").run()
    assert "1 élève sera effacé" in page.checkbox[0].label
    page.checkbox[0].check().run()
    button(page, "Commencer la nouvelle année").click().run()
    button(other_tab, "Commencer la nouvelle année").click().run()
    assert [(p.id, p.class_name, p.level) for p in all_pupils(folder)] == [
        (ids["Léa"], "B", "ce2"),
        (ids["Tom"], "B", "ce1"),
        (ids["Zoé"], "C", "cm"),
    ]
    assert "déjà été commencée" in shown(other_tab)


def test_the_first_day_is_kept_within_its_month(folder, ids):
    change_settings(folder, first_day="08-31", terms=[])
    page = opened(folder, "settings", tab="year")
    next(box for box in page.selectbox if "Mois" in box.label).set_value(1).run()
    button(page, "Enregistrer les dates").click().run()
    assert (read_settings(folder).first_day, "28 février" in shown(page)) == ("02-28", True)


def test_figures_start_from_this_year_and_mastery_carries_over(folder, monkeypatch):
    fill_with_demo(folder, words_in("fr"), 1, 60)
    [pupil] = all_pupils(folder)
    first_day = (times.now() + timedelta(40)).replace(day=1)
    monkeypatch.setattr(times, "now", lambda: first_day)
    change_settings(folder, simulated=False, first_day=f"{first_day:%m-%d}")
    term, ever = (
        PageContext(Site(folder, Address()), words_in("fr"), {}, pupil.class_name, period).load(
            [pupil]
        )
        for period in map(periods(read_settings(folder), first_day.date()).get, ("term", "all"))
    )
    assert (len(term.tries), len(ever.tries) > 30) == (0, True)
    assert len(term.learners[pupil.id].recent) > 0
