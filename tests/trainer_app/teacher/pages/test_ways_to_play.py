import pytest

from tests.trainer_app.teacher.using import control, opened, press, shown
from trainer_app.records.homework.holidays import PLACES, Holiday, holidays_in, set_holidays
from trainer_app.records.homework.plans import plan_of
from trainer_app.records.school import family_site
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage import times

pytestmark = pytest.mark.usefixtures("signed_in")


@pytest.fixture
def lea(folder):
    return add_pupil(folder, Pupil("", "Léa"))


@pytest.fixture
def download(tmp_path, monkeypatch):
    (file := tmp_path / "site.txt").write_text("https://example.org/yams/")
    monkeypatch.setattr(family_site, "PUBLISHED_SITE", file)
    return file


def test_one_click_picks_the_holidays_and_starts_their_countrys_plan(folder, lea):
    page = opened(folder, "today", step="play")
    assert "20 calculs par jour, 3 jours" in shown(page)
    control(page.selectbox, "Vos vacances").set_value(1 + list(PLACES).index("DE-BY")).run()
    assert "est lancé" in shown(press(page, "Lancer"))
    assert (plan_of(folder, "").shipped, read_settings(folder).holiday_place) == ("de", "DE-BY")


def test_starting_the_plan_keeps_dates_that_she_has_entered(folder, lea):
    today = times.now().date()
    set_holidays(folder, [Holiday(today, today)], today)
    press(opened(folder, "today", step="play"), "Lancer")
    assert holidays_in(read_settings(folder), today) == [(today, today)]


def test_with_no_site_it_ends_on_paper_and_in_no_field(folder, lea):
    page = opened(folder, "today", step="play")
    assert ("commencez sur papier" in shown(page), len(page.text_input)) == (True, 0)
    assert "families.pdf" not in shown(page)


def test_the_downloads_site_serves_from_the_first_link_on_unless_she_has_her_own(
    folder, lea, download, yams
):
    def site():
        return yams.json("pupil", "link", lea.id, "--data", folder.root)["link"].partition("#")[0]

    assert "families.pdf" in shown(opened(folder, "today", step="play"))
    assert read_settings(folder).site == ""
    assert site() == "https://example.org/yams/"
    download.write_text("https://example.org/next-release/")
    assert site() == "https://example.org/yams/"
    change_settings(folder, site="https://example.com/")
    assert site() == "https://example.com/"
