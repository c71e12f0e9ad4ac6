import csv
from datetime import timedelta

import pytest

from exercises.messages import say
from exercises.questions.skills import Skill
from exercises.tutor.groups import form_groups
from exercises.tutor.needs import Need, needs
from tests.trainer_app.reports.exporting import first_sheet, written
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.log import log_name
from trainer_app.records.answers.parsing import parse_answers
from trainer_app.records.games.journey_progress import journey_progress
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.reports import exports
from trainer_app.reports.class_tables import class_tables, missed_facts, pupil_totals
from trainer_app.reports.frames import load_class
from trainer_app.reports.report_card import Assessment
from trainer_app.rosters.entries import read_entries
from trainer_app.rosters.sheets import read_sheets

ENGLISH = words_in("en")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("demo"))
    fill_with_demo(folder, ENGLISH, 12, 400)
    return folder


def test_the_class_tables_find_what_the_demo_planted(demo):
    data = load_class(demo, all_pupils(demo))
    tables = class_tables(data, times.now().date())
    topics = {
        pupil.name.split()[0]: [need.topic for need in found]
        for pupil in data.pupils
        if (found := needs(data.learners[pupil.id]))
    }
    assert "table_4" in topics["Bear"]
    assert "column_addition" in topics["Dog"]
    assert "complements" in topics["Fox"]
    assert "Cat" not in topics
    assert any("4" in fact for fact in missed_facts(data.tries)["fact"])
    assert tables.activity["questions"].sum() == tables.pupils["questions"].sum()


def test_some_of_the_demos_pupils_have_begun_the_journey(demo):
    assert {len(journey_progress(demo, pupil.id).best) for pupil in all_pupils(demo)} == {0, 1, 2}


def test_counts_are_those_of_the_file_within_the_period(demo):
    pupil, since = all_pupils(demo)[0], times.now().date() - timedelta(6)
    with (demo.root / log_name(pupil.id)).open(encoding="utf-8-sig") as file:
        rows = [
            r
            for r in csv.DictReader(file, delimiter=";")
            if r["attempt"] == "1" and r["time"] >= str(since)
        ]
    totals = pupil_totals(load_class(demo, [pupil], since)).loc[pupil.id]
    assert (totals["questions"], totals["right_first_try"]) == (
        len(rows),
        sum(r["correct"] == "1" for r in rows),
    )
    assert 0 < len(rows) < 300


def test_a_log_that_is_spoilt_or_gone_changes_no_figure(folder):
    fill_with_demo(folder, ENGLISH, 3, 30)
    first, second, _ = pupils = all_pupils(folder)
    before = load_class(folder, pupils).tries
    (folder.root / log_name(first.id)).write_bytes(b"\xff\xfe\x00")
    (folder.root / log_name(second.id)).unlink()
    data = load_class(Folder(folder.root), pupils)
    assert (data.problems, set(before["pupil"])) == ([], {pupil.id for pupil in pupils})
    assert data.tries.equals(before)


@pytest.mark.parametrize(("sharing", "sizes"), [(2, [2]), (3, [3]), (7, [3, 4]), (13, [4, 4, 5])])
def test_groups_have_up_to_six_children_and_are_cut_evenly(sharing, sizes):
    groups = form_groups({str(n): Need("table_4", say("x"), 0.5) for n in range(sharing)})
    assert [len(group.members) for group in groups] == sizes


@pytest.mark.parametrize(
    ("evidence", "grade"),
    [
        ((19, 19, 5, 2), None),
        ((40, 40, 1, 2), None),
        ((20, 9, 2, 2), "not_reached"),
        ((20, 10, 2, 2), "partly_reached"),
        ((20, 15, 2, 2), "reached"),
        ((20, 20, 2, 6), "reached"),
        ((20, 19, 2, 5), "exceeded"),
    ],
)
def test_a_grade_follows_the_stated_rule(evidence, grade):
    assert Assessment(Skill.ADDITION_FACTS, *evidence).grade == grade


def test_exports_keep_names_as_text_and_can_be_read_again(folder, demo):
    pupils = [
        add_pupil(folder, Pupil("", name, "-A", "cm")) for name in ("=1+1", "<b>Léa</b>", "Léa M.")
    ]
    book, table = (
        written(exports.write_xlsx, folder, pupils, words_in("fr")),
        exports.list_csv(folder, pupils, words_in("de")),
    )
    assert first_sheet(book)[1][0] == "=1+1"
    assert b"\r\n'=1+1;'-A;Klasse 4;" in table
    for raw in (book, table):
        entries = read_entries(read_sheets(raw, "file"), "file")
        assert [(e.first_name, e.class_name, e.level) for e in entries] == [
            (p.name, "-A", "cm") for p in pupils
        ]
    pupil = all_pupils(demo)[0]
    exported = written(exports.write_answers_csv, demo, [pupil]).decode("utf-8-sig")
    assert list(parse_answers(exported, "").rows.values()) == read_answers(demo, pupil.id)
