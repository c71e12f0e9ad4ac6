"""Nothing that a German child or teacher sees has a French sign, grade or level."""

import json
import re
from pathlib import Path

import pytest

from exercises.questions.asking import HelpStep
from exercises.topics.catalogue import topics_at
from exercises.worksheets.recipe import KINDS, SHEET_TOPICS, Recipe
from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.reports.exporting import first_sheet
from tests.trainer_app.teacher.pages.test_reports_page import download, pages_of, this_term
from tests.trainer_app.teacher.using import opened
from trainer_app.board_files import BOARD
from trainer_app.content import levels, shipped_rules
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.printing.worksheets import Worksheet, document_of
from trainer_app.records.school import access
from trainer_app.records.school.grades import (
    GRADES,
    Decision,
    change_comment,
    change_grades,
    decision_of,
)
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage.folder import Folder

GERMAN = words_in("de")
FOREIGN = re.compile(r".{0,40}(?:[×÷]|\b(?:LSU|CP|CE1|CE2|CM[12]?)\b).{0,40}")
# A picture's bytes and a worksheet's code are random, and may spell a level by chance.
RANDOM = re.compile(r"base64,[\w+/=]+|\b(?:[0-9A-Z]{4}-){3,}[0-9A-Z]{1,4}\b")
GRADED = re.compile("|".join(GERMAN(f"grade.{grade}") for grade in GRADES))
# Two questions of a round, each with all its help, and a good part of a game.
MOVES = {"practise": 8, "start": 100}
TABS = {
    "today": [""],
    "pupils": ["grid", "settings", "groups"],
    "work": ["routine", "assignments", "worksheets", "marking", "projector"],
    "reports": ["card", "fluency", "topics"],
}


def foreign_in(content):
    return FOREIGN.findall(RANDOM.sub("", json.dumps(content, ensure_ascii=False)))


def all_of(page):
    assert not page.exception
    return [str(getattr(element, "proto", "")) for element in page.main]


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("school"))
    change_settings(folder, language="de")
    fill_with_demo(folder, GERMAN, 8, 300)
    return folder


@pytest.fixture(autouse=True)
def signed_in(monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)


def test_the_search_finds_the_signs_of_a_french_page(folder):
    fill_with_demo(folder, words_in("fr"), 1, 50)
    assert "×" in str(foreign_in(all_of(opened(folder, "pupils", tab="settings"))))


def test_the_search_reads_the_words_around_a_picture_and_a_code():
    preview = '<img alt="{} 2M2G-Y18C-M5HQ-CP" src="data:image/png;base64,zW/CP/7x+CM1=">{}'
    assert not foreign_in(preview.format("Klasse 1", "Klasse 2"))
    assert foreign_in(preview.format("CP", "Klasse 2"))
    assert foreign_in(preview.format("Klasse 1", "CE1"))


def test_no_script_or_template_draws_a_sign_of_its_own():
    sources = [*BOARD.rglob("*.js"), *Path(BOARD.parent, "printing").rglob("*.typ")]
    code = (re.sub(r"//.*|/\*\*.*|/\[.*\]/", "", path.read_text("utf-8")) for path in sources)
    assert not [found for text in code for found in re.findall(".*[×÷].*", text)]


@pytest.mark.parametrize("level", levels().values(), ids=levels())
def test_a_childs_screens_and_help(folder, level):
    child = Sitting(folder, add_pupil(folder, Pupil("", "Mia", level=level.id, language="de")))
    topics = [("practise", {"topic": topic.id}) for topic in topics_at(level, level.switches)]
    for action, fields in [*topics, ("start", {})]:
        child.send(action, **fields)
        for _ in range(MOVES[action]):
            assert not foreign_in(child.view)
            if child.view["end"]:
                break
            is_helped = (child.view["question"] or {}).get("step") in (None, HelpStep.SOLUTION)
            child.move(**(child.next_move() if is_helped else {"do": "help"}))
    for screen in ("home", "progress", "album", "parents"):
        assert not foreign_in(child.send(screen))


def test_the_teachers_pages(school):
    queries = [(name, {"tab": tab}) for name, tabs in TABS.items() for tab in tabs]
    queries += [("pupils", {"pupil": pupil.id}) for pupil in all_pupils(school)]
    for name, query in queries:
        assert not foreign_in(all_of(opened(school, name, **query))), (name, query)


@pytest.mark.parametrize("file", ["report.pdf", "grades.pdf", "groups.pdf", "pack.pdf"])
def test_the_teachers_printouts(school, file):
    pages = pages_of(download(school, file, all_pupils(school)))
    assert pages
    assert not foreign_in(pages)


@pytest.mark.parametrize("kind", KINDS)
def test_worksheets_and_their_keys(school, kind):
    level, rules = levels()["cm"], shipped_rules()["yams"]
    topics = SHEET_TOPICS.get(kind, [""])
    sheets = [Worksheet(Recipe(kind, level, rules, "de", 7, topic=topic)) for topic in topics]
    assert not foreign_in(pages_of(document_of(sheets, True, school).pdf()))


def test_the_report_card_has_figures_and_comments_and_keeps_the_grades_that_it_hides(school):
    pupils, term = all_pupils(school), this_term(school)
    grades = {"mental_sums": "exceeded"}
    change_grades(school, pupils[0].id, term, grades)
    page = opened(school, "reports", pupil=pupils[0].id)
    assert not GRADED.search(str(all_of(page)))
    change_comment(school, pupils[0].id, term, "Weiter so")
    assert decision_of(school, pupils[0].id, term) == Decision(grades, "Weiter so")
    for text in (
        str(all_of(opened(school, "reports"))),
        str(pages_of(download(school, "grades.pdf", pupils))),
        str(first_sheet(download(school, "grades.xlsx", pupils))),
    ):
        assert "Weiter so" in text
        assert re.search(r"\d+.{1,6}% richtig", text)
        assert not GRADED.search(text)
