import io
from datetime import timedelta
from zipfile import ZipFile

import pytest
from pypdf import PdfReader
from python_calamine import CalamineWorkbook
from starlette.datastructures import QueryParams
from streamlit.testing.v1 import AppTest

from exercises.messages import YamsError
from tests.trainer_app.teacher.sign_in.test_access import one_page
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.printing.for_families import parents_reports
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.parsing import parse_answers
from trainer_app.records.school import access
from trainer_app.records.school.grades import Decision, decide, decision_of, term_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage import times
from trainer_app.reports.exports import ALL_TIME
from trainer_app.teacher.routes.downloads import make_file
from trainer_app.web.address import Address
from trainer_app.web.hosting import Site


@pytest.fixture
def pupils(folder):
    fill_with_demo(folder, words_in("fr"), 3, 300)
    return all_pupils(folder)


def this_term(folder):
    return term_of(ALL_TIME, read_settings(folder), times.now().date()).id


def download(folder, file, pupils, **query):
    pairs = [*(("pupil", pupil.id) for pupil in pupils), *query.items()]
    _, content = make_file(Site(folder, Address()), file, QueryParams(pairs))
    if isinstance(content, bytes):
        return content
    with content:
        content.seek(0)
        return content.read()


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def test_a_grade_and_a_comment_are_kept_printed_and_exported(folder, pupils, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    arguments = Site(folder, Address()), "reports"
    page = AppTest.from_function(one_page, args=arguments, default_timeout=60)
    page.query_params["pupil"] = pupils[0].id
    page.run()
    next(box for box in page.selectbox if box.label == "Calcul mental").set_value(5)
    page.text_area[0].set_value("=1+1 #bravo *toi*")
    next(one for one in page.button if one.label == "Enregistrer").click().run()
    kept = Decision({"mental_sums": "not_assessed"}, "=1+1 #bravo *toi*")
    assert decision_of(folder, pupils[0].id, this_term(folder)) == kept
    printed, further, by_topic = pages_of(download(folder, "grades.pdf", pupils))
    assert "Soustraction posée" in further
    assert "Doubles et moitiés" in by_topic
    assert "non évalué" in printed
    assert "#bravo" in printed
    book = CalamineWorkbook.from_filelike(io.BytesIO(download(folder, "grades.xlsx", pupils)))
    row = dict(zip(*book.get_sheet_by_index(0).to_python()[:2], strict=True))
    assert (row["Calcul mental"], row["Appréciation"]) == ("non évalué", kept.comment)


def test_the_zip_has_one_page_for_each_child_with_their_own_comment(folder, pupils):
    change_settings(folder, paper="letter")
    namesakes = [add_pupil(folder, Pupil("", name, "B", "cp")) for name in ("Jo-An", "Jo An")]
    decide(folder, pupils[1].id, this_term(folder), Decision(), Decision({}, "Magnifique " * 45))
    children = [*pupils[:2], *namesakes]
    archive = ZipFile(io.BytesIO(download(folder, "report.zip", children)))
    assert len(set(archive.namelist())) == len(children)
    for child, name in zip(children, archive.namelist(), strict=True):
        [page] = pages_of(archive.read(name))
        assert child.name in page
        assert ("Magni" in page) == (child == pupils[1])


def test_the_idea_for_home_fits_the_child(folder, pupils):
    newcomer = add_pupil(folder, Pupil("", "Jo", "B", "cp"))
    carries, tables, new = parents_reports(folder, [*pupils[1:], newcomer]).pages
    assert "retenue oubliée" in carries["sentences"][1]
    assert " + " in carries["tip"][1].replace("\u00a0", " ")
    assert "×" in tables["tip"][0]
    assert (new["skills"], new["tip"]) == ([], [words_in("fr")("idea.first_game")])


def test_exports_hold_the_periods_answers_and_no_others(folder, pupils):
    rows = read_answers(folder, pupils[0].id)
    first, last = rows[0].time.date() + timedelta(1), rows[-1].time.date() - timedelta(1)
    inside = [row for row in rows if first <= row.time.date() <= last]
    assert 0 < len(inside) < len(rows)
    days = {"first": first.isoformat(), "last": last.isoformat()}
    exported = download(folder, "answers.csv", pupils[:1], **days).decode("utf-8-sig")
    assert list(parse_answers(exported, "").rows.values()) == inside
    book = CalamineWorkbook.from_filelike(
        io.BytesIO(download(folder, "all.xlsx", pupils[:1], **days))
    )
    listed, answers = (book.get_sheet_by_index(at).to_python() for at in (0, 1))
    assert len(answers) == 1 + len(inside)
    assert listed[1][3] == sum(row.attempt == 1 for row in inside)
    with pytest.raises(YamsError, match="bad_request"):
        download(folder, "list.csv", pupils, first="soon")
