"""One pupil: their next step and a sentence on their results. The details are folded."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from exercises.topics.catalogue import TOPICS
from exercises.tutor.advice import suggested_level
from exercises.tutor.facts import FACT_SKILLS
from exercises.tutor.groups import suggested_activity
from exercises.tutor.learner import Learner
from exercises.tutor.needs import needs, next_step, without_need, without_repeats
from trainer_app.content import levels
from trainer_app.language import formats
from trainer_app.records.games.fluency_results import results_of
from trainer_app.records.games.journey_progress import journey_progress
from trainer_app.records.school.assignments import assign_to_group
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.upkeep.sittings import corrections_of
from trainer_app.reports.class_tables import ENOUGH_ANSWERS, over_time, pupil_totals
from trainer_app.reports.frames import ClassData
from trainer_app.reports.pupil_tables import (
    RecurringMistake,
    fact_grid,
    mastered_skills,
    recurring_mistakes,
)
from trainer_app.reports.topic_tables import topic_lines
from trainer_app.teacher.components import charts, widgets
from trainer_app.teacher.components.fluency_tables import show_results
from trainer_app.teacher.components.journey_line import show_journey
from trainer_app.teacher.components.last_syncs import show_last_sync
from trainer_app.teacher.components.mastery_states import state_legend
from trainer_app.teacher.components.topic_tables import show_pupils_topics
from trainer_app.teacher.components.week_summary import recent_weeks
from trainer_app.teacher.components.widgets import Cell
from trainer_app.teacher.pages.pupils.first_check import offer_first_check, show_first_check
from trainer_app.teacher.pages.pupils.game_replay import games_in_period, question_text, show_games
from trainer_app.teacher.pages.pupils.sittings import correct_sittings
from trainer_app.teacher.routes.downloads import period_query
from trainer_app.teacher.shell.page_context import PageContext

# For each curve: its title and note, the columns of its value and of its count, and its unit.
_CURVES = (
    ("pupil.accuracy", "pupil.accuracy_note", "percent", "answers", "%"),
    ("pupil.speed", "pupil.speed_note", "seconds", "timed", "s"),
)


def show(context: PageContext, pupil_id: str) -> None:
    words, pupil = context.words, next(one for one in context.pupils if one.id == pupil_id)
    _top(context, pupil)
    data = context.load([pupil])
    learner = data.learners[pupil.id]
    with st.container(border=True):
        _next_step(context, pupil, learner)
    widgets.text(_sentence(context, pupil, data))
    show_last_sync(context, pupil.id)
    show_first_check(context, pupil, learner)
    _mistakes(context, pupil, data)
    _results(context, pupil, data)
    _tables(context, learner)
    _progress(context, pupil, data)
    if games := games_in_period(context, pupil):
        _fold(words("replay.title"), "games", lambda: show_games(context, pupil, games))
    if pupil.id in data.last_played or corrections_of(context.folder, pupil.id):
        _fold(words("sitting.title"), "sittings", lambda: correct_sittings(context, pupil))
    with st.expander(words("pupils.papers")):
        _papers(context, pupil)


def _fold(title: str, key: str, draw: Callable[[], None]) -> None:
    """A fold whose content is slow to make, and so is drawn only while it is open."""
    fold = st.expander(title, key=key, on_change="rerun")
    if fold.open:
        with fold:
            draw()


def _top(context: PageContext, pupil: Pupil) -> None:
    words = context.words
    left, right = st.columns([3, 1], vertical_alignment="bottom")
    with left:
        with st.container(horizontal=True):
            context.link(words("pupils.back"), "pupils", "arrow_back")
            context.link(
                words("pupils.own_settings"), "pupils", "tune", tab="settings", pupil=pupil.id
            )
        widgets.title(context.names[pupil.id])
    with right:
        chosen = widgets.select(words("room.pupil"), context.names, pupil.id, f"from_{pupil.id}")
    if chosen != pupil.id:
        context.open_pupil(chosen)


def _sentence(context: PageContext, pupil: Pupil, data: ClassData) -> str:
    words, totals = context.words, pupil_totals(data).to_dict("index")[pupil.id]
    about = {"name": context.names[pupil.id], "level": words(f"level.{pupil.level}")}
    if not totals["counted"]:
        return words("pupils.no_answers", **about)
    sentence = words("pupils.summary", **about, right=totals["successes"], asked=totals["counted"])
    if totals["helped"]:
        sentence += " " + words("pupils.helped", number=totals["helped"])
    if mastered := mastered_skills(data.learners[pupil.id]):
        skills = formats.listed([words(f"skill_in_text.{skill}") for skill in mastered], words)
        sentence += " " + words("pupils.mastered", skills=skills)
    return sentence


def _next_step(context: PageContext, pupil: Pupil, learner: Learner) -> None:
    words, found = context.words, needs(learner)
    if found:
        widgets.text(words("pupils.next_step", topic=next_step(found[:1])), tag="h3")
    else:
        widgets.text(words("pupils.next_step", topic=words("pupils.play")), tag="h3")
        widgets.text(words.of(without_need(learner)))
    evidence = [words.of(need.evidence) for need in without_repeats(found)][:3]
    lines = [
        (words("pupils.also" if place else "pupil.need"), text + ".")
        for place, text in enumerate(evidence)
    ]
    if suggestion := suggested_level(learner, pupil.level, list(levels())):
        lines.append((words("overview.levels"), words(f"level.{suggestion}") + "."))
    if lines:
        widgets.points(lines)
    if found:
        widgets.text(words.of(suggested_activity(found[0].topic)), "note")
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.download(
            words("print.own_sheet"), "sheets.pdf", True, pupil=pupil.id, seed=context.seed
        )
        can_be_set = found and found[0].topic in TOPICS
        if can_be_set and widgets.button(words("pupils.assign"), f"assign_{pupil.id}"):
            is_new = assign_to_group(context.folder, [pupil.id], found[0].topic, context.today)
            said = "pupils.assigned" if is_new else "pupils.had_it"
            context.done(words(said, name=context.names[pupil.id]))
        offer_first_check(context, pupil, learner)


def _papers(context: PageContext, pupil: Pupil) -> None:
    """The exports hold every answer, as a family may ask for a copy."""
    words = context.words
    with st.container(horizontal=True):
        widgets.download(
            words("file.report"), "report.pdf", pupil=pupil.id, **period_query(context)
        )
        widgets.download(words("file.pack"), "pack.pdf", pupil=pupil.id, seed=context.seed)
        widgets.download(words("data.answers_csv"), "answers.csv", pupil=pupil.id)
        widgets.download(words("data.workbook"), "all.xlsx", pupil=pupil.id)


def _results(context: PageContext, pupil: Pupil, data: ClassData) -> None:
    words, period = context.words, context.period
    lines = topic_lines(data)[pupil.id]
    has_checks = results_of(context.folder, pupil.id, period.first, period.last)
    if has_checks or any(line.answers for line in lines):
        with st.expander(words("pupil.results")):
            show_pupils_topics(context, lines)
            context.say_what_is_left_out(data)
            show_results(context, [pupil])
    else:
        context.say_what_is_left_out(data)


def _tables(context: PageContext, learner: Learner) -> None:
    """Each grid leaves out the rows in which the pupil has answered nothing."""
    words, grids = context.words, dict[str, pd.DataFrame]()
    for skill in FACT_SKILLS:
        grid = fact_grid(learner, skill)
        if len(rows := grid[grid.groupby("first")["answers"].transform("sum") > 0]):
            grids[words(f"skill.{skill}")] = rows

    def draw() -> None:
        widgets.text(words("pupil.tables_note"), "note")
        state_legend(words)
        for column, (title, rows) in zip(st.columns(2), grids.items(), strict=False):
            with column:
                widgets.text(title, tag="h3")
                charts.show(charts.fact_map(rows, words), title)

    if grids:
        _fold(words("pupil.tables"), "tables", draw)


def _progress(context: PageContext, pupil: Pupil, data: ClassData) -> None:
    words, weeks = context.words, recent_weeks(context, pupil)
    first, last = context.period.first, min(context.period.last or context.today, context.today)
    table = over_time(data.tries, last, by_week=not first or (last - first).days > 7)
    table["percent"] = 100 * table["right"] / table["answers"]
    curves = [curve for curve in _CURVES if table[curve[3]].max() >= ENOUGH_ANSWERS]
    if not (curves or weeks or journey_progress(context.folder, pupil.id).best):
        return
    fold = st.expander(words("pupil.progress"), key="progress", on_change="rerun")
    with fold:
        if weeks:
            widgets.text(words("class_week.recent"), tag="h3")
            widgets.points(weeks)
        show_journey(context, pupil.id)
        if not fold.open:
            return
        for column, (title, note, value, count, unit) in zip(st.columns(2), curves, strict=False):
            with column:
                widgets.heading(words(title), words(note, least=ENOUGH_ANSWERS))
                charts.show(charts.trend(table, value, count, unit, words), words(title))


def _mistakes(context: PageContext, pupil: Pupil, data: ClassData) -> None:
    words, wrong = context.words, data.mistakes[pupil.id]
    if found := recurring_mistakes(wrong, data.learners[pupil.id]):
        with st.expander(words("pupil.mistakes")):
            widgets.text(words("pupil.mistakes_note", count=len(wrong)), "note")
            for mistake in found:
                _examples(context, mistake)


def _examples(context: PageContext, mistake: RecurringMistake) -> None:
    words = context.words
    header = list(map(words, ("column.dice", "column.question", "column.typed", "column.expected")))
    name = words(f"mistake.{mistake.name}")
    key = "pupil.habit" if mistake.habit else "pupil.maybe_slips"
    widgets.points(
        [(words("room.lead", text=name[0].upper() + name[1:]), words(key, times=mistake.times))]
    )
    rows: list[list[str | Cell]] = [
        [
            row.dice.strip("[]"),
            question_text(context, row.question, row.box),
            "" if row.typed is None else Cell(words.of(row.typed), row.typed),
            Cell(words.of(row.expected), row.expected),
        ]
        for row in mistake.examples
    ]
    if not any(row.dice for row in mistake.examples):
        header, rows = header[1:], [row[1:] for row in rows]
    widgets.table(header, rows, f"examples_{mistake.name}")
