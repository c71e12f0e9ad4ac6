"""One pupil: a sentence, their next step and their progress, then the details."""

import streamlit as st

from exercises.topics.catalogue import TOPICS
from exercises.tutor.advice import suggested_level
from exercises.tutor.facts import FACT_SKILLS
from exercises.tutor.groups import suggested_activity
from exercises.tutor.learner import Learner
from exercises.tutor.needs import needs, next_step, without_need
from trainer_app.content import levels
from trainer_app.language import formats
from trainer_app.records.school.assignments import assign_to_group
from trainer_app.records.school.pupils import Pupil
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
from trainer_app.teacher.components.week_summary import show_recent_weeks
from trainer_app.teacher.components.widgets import Cell
from trainer_app.teacher.pages.pupils.first_check import first_check_of
from trainer_app.teacher.pages.pupils.game_replay import games_of, question_text
from trainer_app.teacher.pages.pupils.sittings import correct_sittings
from trainer_app.teacher.routes.downloads import period_query
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext, pupil_id: str) -> None:
    words, pupil = context.words, next(one for one in context.pupils if one.id == pupil_id)
    _top(context, pupil)
    data = context.load([pupil])
    learner = data.learners[pupil.id]
    widgets.text(_sentence(context, pupil, data))
    show_recent_weeks(context, pupil)
    show_journey(context, pupil.id)
    show_last_sync(context, pupil.id)
    with st.container(border=True):
        _next_step(context, pupil, learner)
    first_check_of(context, pupil, learner)
    if learner.recent:
        _curves(context, data)
        _tables(context, learner)
        widgets.heading(words("by_topic.title"))
        show_pupils_topics(context, topic_lines(data)[pupil.id])
        _mistakes(context, pupil, data)
    show_results(context, [pupil])
    games = st.expander(words("replay.title"), key="games", on_change="rerun")
    if games.open:
        with games:
            games_of(context, pupil)
    sittings = st.expander(words("sitting.title"), key="sittings", on_change="rerun")
    if sittings.open:
        with sittings:
            correct_sittings(context, pupil)
    with st.expander(words("pupils.papers")):
        _papers(context, pupil)
    if len(data.tries):
        context.say_what_is_left_out(data)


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
    # One table and all the tables may be needs on the same evidence.
    evidence = list(dict.fromkeys(words.of(need.evidence) for need in found))[:4]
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


def _tables(context: PageContext, learner: Learner) -> None:
    words = context.words
    widgets.heading(words("pupil.tables"), words("pupil.tables_note"))
    state_legend(words)
    for column, skill in zip(st.columns(2), FACT_SKILLS, strict=True):
        with column:
            widgets.text(words(f"skill.{skill}"), tag="h3")
            charts.show(charts.fact_map(fact_grid(learner, skill), words), words(f"skill.{skill}"))


def _curves(context: PageContext, data: ClassData) -> None:
    words = context.words
    first, last = context.period.first, min(context.period.last or context.today, context.today)
    table = over_time(data.tries, last, by_week=not first or (last - first).days > 7)
    table["percent"] = 100 * table["right"] / table["answers"]
    curves = (
        ("pupil.accuracy", "pupil.accuracy_note", "percent", "answers", "%"),
        ("pupil.speed", "pupil.speed_note", "seconds", "timed", "s"),
    )
    for column, (title, note, value, count, unit) in zip(st.columns(2), curves, strict=True):
        with column:
            widgets.heading(words(title), words(note, least=ENOUGH_ANSWERS))
            if table[count].max() < ENOUGH_ANSWERS:
                widgets.text(words("room.too_few_for_chart", count=int(table[count].sum())))
            else:
                charts.show(charts.trend(table, value, count, unit, words), words(title))


def _mistakes(context: PageContext, pupil: Pupil, data: ClassData) -> None:
    words, wrong = context.words, data.mistakes[pupil.id]
    widgets.heading(words("pupil.mistakes"), words("pupil.mistakes_note", count=len(wrong)))
    found = recurring_mistakes(wrong, data.learners[pupil.id])
    if not found:
        widgets.text(words("pupil.no_mistakes"))
    for mistake in found:
        if mistake.habit:
            _examples(context, mistake)
    if rare := [mistake for mistake in found if not mistake.habit]:
        with st.expander(words("pupils.rare", number=len(rare))):
            for mistake in rare:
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
    widgets.table(header, rows, f"examples_{mistake.name}")
