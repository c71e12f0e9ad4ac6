"""All that is said of a child's learning is true of their answers, and agrees from page to page."""

from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from starlette.datastructures import QueryParams

from exercises.questions.skills import HEADINGS, Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS, topics_at
from exercises.tutor.drills import plan_round
from exercises.tutor.for_parents import for_a_parent, idea_for_home
from exercises.tutor.groups import example_of, groups_to_help, suggested_activity
from exercises.tutor.mastery import MasteryState
from exercises.tutor.needs import needs
from exercises.worksheets.items import questions_of
from exercises.worksheets.kinds import items_of
from exercises.worksheets.recipe import recipe_from_code
from tests.trainer_app.reports.children import KINDS, child_of
from tests.trainer_app.reports.learning_claims import (
    CLAIMS,
    ENGLISH,
    GRADE_CLAIMS,
    arithmetic,
    charted,
    graded,
    share,
    tally,
    under,
)
from tests.trainer_app.teacher.using import opened, shown
from trainer_app.content import levels, shipped_rules
from trainer_app.language.translation import Words, words_in
from trainer_app.printing.for_families import parents_reports
from trainer_app.pupil.home.progress_view import progress_screen
from trainer_app.records.answers.history import add_answers
from trainer_app.records.school import access
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.class_tables import skill_grid
from trainer_app.reports.exports import ALL_TIME
from trainer_app.reports.frames import load_class
from trainer_app.reports.report_card import RULE, report_card
from trainer_app.teacher.routes.worksheet_query import ordered_sheets

WORDS = words_in("en")
SEEDS = range(3)
ALL_CLAIMS = ("need", "parent", "idea", "home_idea", "example", "activity", "group")
# These name things or explain a page. The claims of states are with the tests of the model.
LABELS = (
    *("need.named", "skill.", "skill_in_text.", "syllabus.", "topic.", "mistake.", "level."),
    *("state.", "column.", "by_topic.", "room.", "box.", "counts.", "practice."),
    *("today.activity", "today.assign", "today.print", "today.buttons_note", "pupils.assign"),
    *("first_check.title", "first_check.give", "pupil.accuracy", "pupil.speed", "pupil.tables"),
    *("class_week.", "week_standing.", "pupil.progress", "pupil.results", "sitting.title"),
)


@contextmanager
def checking(child, unchanging=()):
    """Each message worded meanwhile has a true claim, or is among those that any child gets."""
    said, word = [], Words.__call__

    def noting(words, key, /, **values):
        said.append((key, values))
        return word(words, key, **values)

    with patch.object(Words, "__call__", noting):
        yield said
    for key, values in said:
        assert key not in CLAIMS or CLAIMS[key](child, **values), (key, values)
    if unchanging:
        unknown = {key for key, _ in said if not key.startswith(LABELS)}
        assert not (new := unknown - CLAIMS.keys() - unchanging), f"no claim for {sorted(new)}"


def stored(folder, child):
    change_settings(folder, language="en")
    pupil = add_pupil(folder, replace(child.pupil, id=""))
    add_answers(folder, pupil.id, [row._replace(pupil=pupil.id) for row in child.rows])
    return pupil


def test_every_message_about_learning_has_a_claim():
    keys = {key for key in ENGLISH if key.partition(".")[0] in ALL_CLAIMS}
    assert {key for key in keys - CLAIMS.keys() if not key.startswith(LABELS)} == set()
    assert CLAIMS.keys() | GRADE_CLAIMS.keys() <= ENGLISH.keys()


@pytest.mark.parametrize("kind", KINDS)
def test_needs_groups_and_advice_are_true_and_agree(kind):
    for seed in SEEDS:
        child = child_of(kind, seed)
        learner, found = child.learner, needs(child.learner)
        groups = groups_to_help({"p": learner})
        told = [*for_a_parent(learner), idea_for_home(learner), *(one.evidence for one in found)]
        for group in groups:
            told += [group.title, example_of(group, {"p": "Léa"}), suggested_activity(group.topic)]
        with checking(child, {""}):
            list(map(WORDS.of, told))
        assert [group.topic for group in groups] == [need.topic for need in found[:1]]
        if len(answers := arithmetic(child)) >= 5 and share(answers[-60:]) < 0.5:
            assert found
        offered = [topic.id for topic in topics_at(child.level, child.pupil.switches)]
        fragile = [
            skill
            for skill in HEADINGS
            if learner.mastery.state(skill) is MasteryState.FRAGILE and skill in offered
        ]
        assert set(fragile) <= {need.topic for need in found}
        assert not fragile or not found[0].is_partial or found[0].skill in fragile
        assert child.level.id != "cp" or {need.topic for need in found} <= {*offered, "rules"}


@pytest.mark.parametrize(
    ("kind", "topic"),
    [
        ("one weak table", "table_4"),
        ("weak complements", "complements"),
        ("weak procedure", "add_9"),
        ("weak problems", "parts_problems"),
        ("forgets the carry", "column_addition"),
        ("weak divisions", "division_facts"),
        ("leaves a group", "remainders"),
        ("forgets the borrow", "column_subtraction"),
        ("weak products", "column_multiplication"),
        ("loses a zero", "short_division"),
        ("sees figures", "rules"),
        ("one table", None),
        ("week one, strong", None),
    ],
)
def test_what_was_planted_is_the_first_need(kind, topic):
    assert next((need.topic for need in needs(child_of(kind).learner)), None) == topic


@pytest.mark.parametrize("kind", KINDS)
def test_a_heading_has_one_figure_and_each_grade_and_trend_is_true(folder, yams, kind):
    child = child_of(kind)
    pupil, found = stored(folder, child), needs(child.learner)
    data = load_class(folder, [pupil])
    grid, [line] = skill_grid(data).to_dict("records"), report_card(folder, data, ALL_TIME).lines
    with checking(child):
        [page] = parents_reports(folder, [pupil]).pages
        progress_screen(SimpleNamespace(folder=folder), pupil)
    assert page["sentences"][1:] == list(map(WORDS.of, for_a_parent(child.learner)))
    for row, answers in zip(page["chart"], charted(child), strict=True):
        assert abs(row["dots"] - 10 * share(answers)) < 1
    trend = {"improves": "report.improved", "declines": "report.declined"}.get(kind)
    assert not trend or page["sentences"][0] == WORDS(trend)
    offered = [topic.id for topic in topics_at(child.level, pupil.switches)]
    assert [one.skill for one in line.assessments][5:] == [
        skill for skill in HEADINGS[5:] if skill in offered
    ]
    for one in line.assessments:
        skill, cell = one.skill, grid[HEADINGS.index(one.skill)]
        assert (cell["right"], cell["answers"]) == tally(under(child, skill))
        assert (one.successes, one.answers) == tally(graded(child, skill)[0])
        grade, evidence = line.texts(one, WORDS)
        said = [key for key in GRADE_CLAIMS if WORDS(key, **RULE) in (grade, *one.evidence(WORDS))]
        assert said
        assert all(GRADE_CLAIMS[key](child, skill) for key in said), said
        if one.grade in ("reached", "exceeded") and skill in [need.skill for need in found]:
            assert WORDS("card.has_need") in evidence
    [report] = yams.json("report", "--data", folder.root)["pupils"]
    assert report["needs"] == [need.topic for need in found]
    assert report["topics"]["add_9"] == child.learner.mastery.state("add_9")


def read_every_page(folder, child, unchanging=()):
    pupil = stored(folder, child)
    with checking(child, unchanging) as said:
        pages = [opened(folder, "today"), opened(folder, "pupils")]
        list(map(shown, [*pages, opened(folder, "pupils", pupil=pupil.id)]))
        parents_reports(folder, [pupil])
        progress_screen(SimpleNamespace(folder=folder), pupil)
    return {key for key, _ in said}


def test_whatever_a_page_says_only_of_some_children_has_a_true_claim(tmp_path, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    unchanging = read_every_page(Folder(tmp_path / "new"), child_of("new"))
    unchanging |= {"pupil.mistakes", "replay.title", "today.all_well"}
    for kind in ("week one, weakest", "strong", "forgets the carry", "always asks for help"):
        read_every_page(Folder(tmp_path / kind), child_of(kind), unchanging)


def test_today_names_every_weak_pupil_after_week_one_however_many_groups(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    weak = ["week one, weakest", "week one, weak", "weak procedure", "weak problems"]
    weak += ["weak complements", "forgets the carry", "one weak table", "sees figures"]
    for number, kind in enumerate([*weak, "week one, strong"]):
        pupil = add_pupil(folder, Pupil("", f"Pupil{number}"))
        rows = child_of(kind).rows
        add_answers(
            folder, pupil.id, [r._replace(id=f"{r.id}{number}", pupil=pupil.id) for r in rows]
        )
    to_help = shown(opened(folder, "today")).partition("Le travail de la semaine")[0]
    assert [f"Pupil{number}" in to_help for number in range(9)] == [True] * 8 + [False]


@pytest.mark.parametrize("level", levels().values(), ids=levels())
def test_four_items_in_five_of_a_groups_sheet_and_rounds_work_on_its_need(folder, level):
    child = child_of("almost nothing right")
    pupil = replace(stored(folder, child), level=level.id)

    def fits(topic, calculation):
        return TOPICS[topic].fits(calculation)

    for topic in [one.id for one in topics_at(level, level.switches) if one.id != MIXED]:
        [sheet] = ordered_sheets(folder, [pupil], QueryParams({"topic": topic}))
        printed = [one.calculation for item in sheet.items for one in questions_of(item)]
        asked = plan_round(child.learner, level, level.switches, TOPICS[topic], 0, Stream(topic))
        for made in (printed, asked):
            assert sum(fits(topic, one) for one in made) >= 0.8 * len(made) > 0, topic
    for seed in range(10):
        [sheet] = ordered_sheets(
            folder, [pupil], QueryParams({"topic": "rules", "seed": str(seed)})
        )
        assert sum(item.question.skill is Skill.RULES for item in sheet.items) >= 8
        again = recipe_from_code(sheet.recipe.code, [level], shipped_rules().values())
        assert items_of(again) == sheet.items
