import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from pypdf import PdfReader
from starlette.datastructures import QueryParams

from exercises.messages import YamsError
from tests.trainer_app.reports.exporting import first_sheet, sheets_in
from tests.trainer_app.teacher.using import opened, shown
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.printing.for_families import parents_reports
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.parsing import parse_answers
from trainer_app.records.school.grades import Decision, change_comment, decision_of, term_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage import times
from trainer_app.reports.exports import ALL_TIME
from trainer_app.teacher.routes.downloads import make_file
from trainer_app.teacher.routes.grades import receive_grades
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


def send(folder, pupil, **changes):
    sent = {"pupil": pupil.id, "term": this_term(folder), "grades": {}, "comment": "", "known": []}
    return receive_grades(Site(folder, Address()), json.dumps(sent | changes).encode())


def test_a_bad_change_is_refused_and_a_long_comment_holds_no_grade_back(folder):
    lea = add_pupil(folder, Pupil("", "Léa"))
    grades = [{"rules": "reached"}, {"complements": "A"}, {"complements": []}]
    for bad in (
        {"term": "2026-9"},
        {"comment": 3},
        {"known": [3]},
        *({"grades": g} for g in grades),
    ):
        with pytest.raises(YamsError, match="bad_request"):
            send(folder, lea, **bad)
    reply = send(folder, lea, grades={"complements": "reached"}, comment="a" * 501)
    assert "501 caractères" in reply["error"]
    assert reply["stored"] == {"grades": {"complements": "reached"}, "comment": ""}


def test_a_grade_and_a_comment_are_kept_printed_and_exported(folder, pupils):
    kept = Decision({"mental_sums": "not_assessed"}, "=1+1 #bravo *toi*")
    send(folder, pupils[0], grades=kept.grades, comment=kept.comment)
    assert decision_of(folder, pupils[0].id, this_term(folder)) == kept
    printed, by_topic = pages_of(download(folder, "grades.pdf", pupils))
    assert "Soustraction posée" in printed
    assert "Doubles et moitiés" in by_topic
    assert "non évalué" in printed
    assert "#bravo" in printed
    row = dict(zip(*first_sheet(download(folder, "grades.xlsx", pupils))[:2], strict=True))
    assert (row["Calcul mental"], row["Appréciation"]) == ("non évalué", kept.comment)
    assert "Réponses justes sans aide" in row["Calcul mental\u00a0: détail"]


def test_the_zip_has_one_page_for_each_child_with_their_own_comment(folder, pupils):
    change_settings(folder, paper="letter")
    namesakes = [add_pupil(folder, Pupil("", name, "B", "cp")) for name in ("Jo-An", "Jo An")]
    change_comment(folder, pupils[1].id, this_term(folder), "Magnifique " * 45)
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
    assert "retenue oubliée" in carries["sentences"][2]
    assert "retenue" in carries["idea"]
    assert "×" in tables["idea"]
    assert (new["chart"], new["idea"]) == ([], words_in("fr")("idea.first_game"))


def test_exports_hold_the_periods_answers_and_no_others(folder, pupils):
    rows = read_answers(folder, pupils[0].id)
    first, last = rows[0].time.date() + timedelta(1), rows[-1].time.date() - timedelta(1)
    inside = [row for row in rows if first <= row.time.date() <= last]
    assert 0 < len(inside) < len(rows)
    days = {"first": first.isoformat(), "last": last.isoformat()}
    exported = download(folder, "answers.csv", pupils[:1], **days).decode("utf-8-sig")
    assert list(parse_answers(exported, "").rows.values()) == inside
    listed, answers, *_ = sheets_in(download(folder, "all.xlsx", pupils[:1], **days)).values()
    assert len(answers) == 1 + len(inside)
    assert listed[1][3] == sum(row.attempt == 1 for row in inside)
    with pytest.raises(YamsError, match="bad_request"):
        download(folder, "list.csv", pupils, first="soon")


@pytest.mark.usefixtures("signed_in")
def test_topics_that_nobody_answered_are_not_listed(folder):
    add_pupil(folder, Pupil("", "Léa"))
    assert words_in("fr")("card.no_answers") in shown(opened(folder, "reports", tab="topics"))
