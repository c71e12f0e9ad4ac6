import io

import pytest
from pypdf import PdfReader

from trainer_app.language.translation import languages
from trainer_app.printing.home_pages import Server, families_pages, parents_notice
from trainer_app.records.homework.goals import Goal, set_class_goal, set_own_goal
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder


def test_each_family_has_one_page_whose_link_sets_up_their_child(folder, tmp_path):
    change_settings(folder, site=f"https://example.org/{'y' * 120}/")
    pupils = [add_pupil(folder, Pupil("", "#*Léa* " * 5, language=one)) for one in languages()]
    pages = PdfReader(io.BytesIO(families_pages(folder, pupils).pdf())).pages
    for pupil, page in zip(pupils, pages, strict=True):
        assert pupil.name in page.extract_text()
        link = page["/Annots"][0].get_object()["/A"]["/URI"]
        assert open_link(Folder(tmp_path / "home"), link).pupil_id == pupil.id


@pytest.mark.parametrize("language", languages())
def test_the_notice_speaks_of_home_once_there_is_a_site_and_stays_one_page(folder, language):
    for site in ("", "https://example.org/"):
        change_settings(folder, site=site, language=language, paper="letter")
        (page,) = PdfReader(io.BytesIO(parents_notice(folder, SetUp.HOME).pdf())).pages
        assert ("QR" in page.extract_text()) == bool(site)


@pytest.mark.parametrize("language", ["fr", "de", "en"])
def test_the_longest_notice_names_who_runs_the_server_on_one_page(folder, language):
    change_settings(folder, language=language, site="https://pocket.example")
    folder.space = "s000000000"
    server = Server("https://school.example", "The town's schools, #1 *office*", has_pocket=True)
    (page,) = PdfReader(io.BytesIO(parents_notice(folder, SetUp.HOSTED, server).pdf())).pages
    text = " ".join(page.extract_text().split())
    assert server.url in text
    assert "#1 *" in text


def test_the_page_gives_the_childs_weekly_goal_and_asks_for_no_weekly_link(folder):
    change_settings(folder, site="https://example.org/")
    pupils = [add_pupil(folder, Pupil("", name, language="en")) for name in "ABC"]
    set_class_goal(folder, "", Goal(4, 15), times.now().date())
    for pupil, goal in zip(pupils[1:], (Goal(1, 10), Goal(0, 10)), strict=True):
        set_own_goal(folder, [pupil.id], goal, times.now().date())
    pages = PdfReader(io.BytesIO(families_pages(folder, pupils).pdf())).pages
    usual, lighter, free = texts = [" ".join(page.extract_text().split()) for page in pages]
    assert "15 calculations a day, 4 days a week" in usual
    assert "10 calculations a day, 1 day a week" in lighter
    assert "goal" not in free
    assert all("The school sends a new link" in text for text in texts)
