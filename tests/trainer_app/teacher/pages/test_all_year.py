"""The page where homework is set once, and the weeks that Today and a pupil's page then show."""

import re
from datetime import date, datetime, time, timedelta

import pytest

from tests.trainer_app.records.homework.moved_clock import answer
from tests.trainer_app.teacher.using import choose, control, opened, press, shown, tick
from trainer_app.records.homework.goals import Goal, class_goal, own_goal, set_class_goal
from trainer_app.records.homework.holidays import Holiday, holidays_in, pick_place, set_holidays
from trainer_app.records.homework.plans import plan_of, start_plan
from trainer_app.records.homework.receipts import note_received
from trainer_app.records.homework.weeks import week_of
from trainer_app.records.school import access
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage import times

MONDAY = date(2025, 11, 10)


def day(number):
    return MONDAY + timedelta(number)


def noon(number):
    return datetime.combine(day(number), time(12)).astimezone()


@pytest.fixture
def pupils(folder, monkeypatch):
    """It is Thursday."""
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    monkeypatch.setattr(times, "now", lambda: noon(3))
    levels = {"Léa": "ce1", "Tom": "ce1", "<i>Zoé": "ce2"}
    return [add_pupil(folder, Pupil("", name, "", level)) for name, level in levels.items()]


def read(page):
    body = re.sub(r"<style>.*?</style>", "", shown(page), flags=re.S)
    return " ".join(re.sub(r"<[^>]+>", " ", body).split())


def holidays(folder):
    return holidays_in(read_settings(folder), MONDAY)


def test_the_goal_is_changed_turned_off_and_made_lighter_for_one(folder, pupils):
    page = choose(opened(folder, "work"), "Calculs par jour", "30")
    assert class_goal(folder, "", MONDAY) == Goal(3, 30)
    assert class_goal(folder, "", day(-1)) == Goal(3, 20)
    assert "Choisissez d’abord" in read(press(page, "Leur donner cet objectif"))
    press(press(page, "CE2"), "Leur donner cet objectif")
    assert [own_goal(folder, one.id, MONDAY) for one in pupils] == [None, None, Goal(2, 10)]
    assert "&lt;i&gt;Zoé : 10 calculs par jour, 2 jours" in read(page)
    choose(page, "Jours par semaine", "Pas d’objectif")
    assert "suspendus" in read(page)
    assert "10 calculs par jour" not in read(page)
    assert not any(week_of(folder, one, MONDAY).asks_for_work for one in pupils)
    assert "Pas joué (" not in read(opened(folder, "today"))
    assert "Zoé : 10 calculs par jour" in read(choose(page, "Jours par semaine", "3"))
    press(press(page, "CE2"), "l’objectif de la classe")
    assert own_goal(folder, pupils[2].id, MONDAY) is None


@pytest.mark.usefixtures("pupils")
def test_a_page_left_open_does_not_undo_a_colleagues_goal(folder):
    page = opened(folder, "work")
    set_class_goal(folder, "", Goal(5, 15), MONDAY)
    page.run()
    assert class_goal(folder, "", MONDAY) == Goal(5, 15)
    assert control(page.selectbox, "Jours par semaine").value == 5
    set_class_goal(folder, "", Goal(4, 15), MONDAY)
    choose(page, "Calculs par jour", "30")
    assert class_goal(folder, "", MONDAY) == Goal(4, 30)


@pytest.mark.usefixtures("pupils")
def test_a_zones_dates_are_corrected_and_then_replaced_only_once_agreed(folder):
    page = choose(opened(folder, "work"), "Zone", "Zone A")
    summer, autumn, *others = holidays(folder)
    assert "Saisissez" not in read(page)
    choose(page, "Vacances à modifier", "oct.")
    choose(page, "Premier jour sans classe · Jour", "16")
    press(page, "Enregistrer")
    corrected = [summer, autumn._replace(first=date(2025, 10, 16)), *others]
    assert holidays(folder) == corrected
    choose(page, "Zone", "Bayern")
    assert holidays(folder) == corrected
    press(tick(page, "saisies à la main"), "Changer de zone")
    assert read_settings(folder).holiday_place == "DE-BY"
    assert corrected[1] not in holidays(folder)


@pytest.mark.usefixtures("pupils")
def test_dates_are_entered_for_another_place_refused_if_backwards_and_removed(folder):
    page = choose(opened(folder, "work"), "Dernier jour sans classe · Jour", "11")
    assert "Vérifiez" in read(press(page, "Enregistrer"))
    press(choose(page, "Dernier jour sans classe · Jour", "21"), "Enregistrer")
    assert holidays(folder) == [Holiday(day(3), day(11))]
    assert "Aucune date n’est connue après le 21 novembre 2025" in read(page)
    press(choose(page, "Vacances à modifier", "nov."), "Retirer")
    assert holidays(folder) == []


@pytest.mark.usefixtures("pupils")
def test_a_year_that_the_package_lacks_is_said_to_be_unknown(folder, monkeypatch):
    pick_place(folder, "DE-BY", MONDAY)
    monkeypatch.setattr(times, "now", lambda: noon(365 * 20))
    assert "ne connaît pas les vacances" in read(opened(folder, "work"))


def test_the_plan_is_started_changed_stopped_and_comes_back(folder, pupils):
    def topics(pupil=pupils[0]):
        return [week_of(folder, pupil, day(7 * count)).topic for count in range(3)]

    pick_place(folder, "FR-Zone A", MONDAY)
    page = press(opened(folder, "work"), "Lancer la programmation")
    assert "20 oct. – 2 nov. Vacances 3 nov." in read(page)
    assert "Semaine CE1 CE2 4 août – 31 août Vacances 1er sept." in read(page)
    (_, second, third), other_level = topics(), topics(pupils[2])
    choose(page, "Notion", "able de 7")
    assert topics() == ["table_7", second, third]
    choose(page, "Déplacer vers", "24 nov.")
    assert (topics(), topics(pupils[2])) == ([second, third, "table_7"], other_level)
    press(page, "Arrêter la programmation")
    assert topics() == ["", "", ""]
    press(page, "Lancer la programmation")
    assert topics() == [second, third, "table_7"]
    press(tick(page, "3 semaines modifiées"), "Revenir à la programmation")
    assert plan_of(folder, "").changes == {}


@pytest.mark.usefixtures("pupils")
@pytest.mark.parametrize("site", ["", "https://example.org/"])
def test_a_change_offers_the_link_only_where_families_play_on_a_site(folder, site):
    change_settings(folder, site=site)
    text = read(choose(opened(folder, "work"), "Jours par semaine", "4"))
    assert ("envoyez le lien" in text, "Le lien de la classe" in text) == (bool(site),) * 2


def test_today_names_each_pupil_once_and_last_week_is_one_click_away(folder, pupils):
    lea, tom, _ = pupils
    start_plan(folder, "", "fr")
    set_holidays(folder, [Holiday(day(-14), day(-8))], MONDAY)
    for pupil, number in ((lea, 0), (lea, 1), (lea, 2), (tom, 0), (tom, -5), (lea, -10)):
        answer(folder, pupil, day(number), 20, time=noon(number))
    page = opened(folder, "today")
    assert (
        "atteint (1) : Léa Commencé (1) : 1 jour sur 3 – Tom Pas joué (1) : jamais joué – &lt;"
        in read(page)
    )
    assert re.search("3 jours par semaine · CE1 : .+ · CE2 : ", read(page))
    assert "Tom Pas joué (2) : &lt;i&gt;Zoé et Léa" in read(press(page, "Semaine d’avant"))
    text = read(press(page, "Semaine d’avant"))
    assert "vacances : pas d’objectif. Ont joué quand même (1) : Léa" in text
    assert "Pas joué (" not in text
    press(press(page, "Semaine d’après"), "Semaine d’après")
    assert "Le travail de la semaine" in read(page)
    text = read(opened(folder, "pupils", pupil=lea.id))
    assert re.search("Objectif de la semaine Semaine 3 [^:]+: 0 jour sur 3 Semaine 10 ", text)
    assert "3 jours sur 3 ✓" in text
    assert "Le travail de la semaine" in read(opened(folder, "today", week="soon"))


def test_with_files_no_page_speaks_of_days_that_no_file_covers(folder, pupils):
    lea, tom, zoe = pupils
    change_settings(folder, site="https://example.org/")
    assign(folder, [one.id for one in pupils], [Task(1)], day(2), day(0))
    answer(folder, lea, day(0), 20, time=noon(0))
    for pupil in (lea, tom):
        note_received(folder, pupil.id, noon(1))
    page = opened(folder, "today")
    assert (
        "Commencé (1) : 1 jour sur 3, fichier du 11 nov. – Léa"
        " Pas joué à la date du dernier fichier (1) :"
        " fichier du 11 nov., aucune réponse à ce jour – Tom"
        " Rien reçu (1) : aucune réponse à ce jour – &lt;i&gt;Zoé"
    ) in read(page)
    assert control(page.get("file_uploader"), "fichiers")
    for text in (read(page), read(opened(folder, "work", tab="assignments"))):
        assert "d’après le dernier fichier reçu (2)" in text
        assert not re.search(r"retard|Pas joué \(|Pas encore", text)
    assert not [one for one in page.button if "Semaine d’avant" in one.label]
    answer(folder, lea, day(-7), 1, time=noon(-7))
    assert "Pas joué (1) : Tom Rien reçu (1)" in read(press(page.run(), "Semaine d’avant"))
    answer(folder, zoe, day(-7), 1, time=noon(-7))
    assert "16 nov. : rien reçu" in read(opened(folder, "pupils", pupil=zoe.id))
    note_received(folder, tom.id, noon(3))
    assert "En retard (1) : Tom" in read(opened(folder, "work", tab="assignments"))
