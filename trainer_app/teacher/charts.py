"""Altair charts. Every label is made here, in the teacher's language, and none by Vega."""

import altair as alt
import pandas as pd
import streamlit as st

from exercises.questions.skills import ARITHMETIC
from exercises.tutor.mastery import MasteryState
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.reports.class_tables import ENOUGH_ANSWERS

ACCENT = "#0b6b70"
# Orange against blue, with a sign in each cell, so that no state rests on telling colours apart.
_STATES = {
    MasteryState.UNSEEN: ("#ffffff", ""),
    MasteryState.FRAGILE: ("#f2a14b", "▼"),
    MasteryState.IN_PROGRESS: ("#d5e8f4", "◐"),
    MasteryState.MASTERED: ("#2a6f9e", "★"),
}


def show(chart: alt.Chart | alt.LayerChart | alt.FacetChart, description: str) -> None:
    styled = chart.configure(aria=False, background="transparent").configure_view(stroke=None)
    st.altair_chart(styled, width="stretch", alt=description)


def state_legend(words: Words) -> None:
    keys = "".join(
        f'<span style="white-space: nowrap; margin-right: 1em"><span style="padding: 0 .7em; '
        f'border: 1px solid #cfc6b4; background: {colour}"></span> '
        f"&nbsp;{sign} {words(f'state.{state}')}</span> "
        for state, (colour, sign) in _STATES.items()
    )
    st.html(f'<p class="yams note">{keys}</p>')


def skill_map(
    grid: pd.DataFrame, names: dict[str, str], words: Words
) -> alt.LayerChart | alt.FacetChart:
    skills = {skill.value: words(f"skill.{skill}").replace(" ", "|", 1) for skill in ARITHMETIC}
    cells = _with_states(grid, words).assign(
        row=grid["pupil"].map(names), column=grid["skill"].astype(str).map(skills)
    )
    cells["label"] = (cells["sign"] + " " + cells["counts"]).where(
        grid["answers"] > 0, cells["sign"]
    )
    top = alt.Axis(
        orient="top",
        labelAngle=0,
        labelExpr="split(datum.label, '|')",
        labelPadding=20,
        labelOverlap=False,
    )
    x = alt.X("column:N", sort=list(skills.values()), title=None, axis=top)
    y = alt.Y(
        "row:N",
        sort=list(names.values()),
        title=None,
        axis=alt.Axis(labelOverlap=False, labelLimit=160),
    )
    return _heat_map(cells, x, y, "row", words).properties(height=alt.Step(25))


def fact_map(grid: pd.DataFrame, words: Words) -> alt.LayerChart | alt.FacetChart:
    cells = _with_states(grid, words)
    cells["label"] = cells["sign"].where(
        cells["sign"] != "", grid["answers"].map(lambda count: "·" * count)
    )
    x = alt.X("second:O", title=None, axis=alt.Axis(orient="top", labelAngle=0))
    y = alt.Y("first:O", title=None)
    return _heat_map(cells, x, y, "fact", words).properties(height=alt.Step(30))


def activity(table: pd.DataFrame, words: Words) -> alt.Chart:
    tips = [alt.Tooltip("questions:Q", title=words("column.questions"), format="d")]
    tips.append(alt.Tooltip("pupils:Q", title=words("export.pupils"), format="d"))
    y = alt.Y("questions:Q", title=None, axis=alt.Axis(format="d", tickMinStep=1))
    chart: alt.Chart = _over_time(table, words).mark_bar(color=ACCENT).encode(y=y, tooltip=tips)
    return chart


def trend(
    table: pd.DataFrame, value: str, count: str, unit: str, words: Words
) -> alt.LayerChart | alt.FacetChart:
    """A line through the weeks with enough answers, each marked with how many it had."""
    shown = table.assign(
        value=table[value].where(table[count] >= ENOUGH_ANSWERS), count=table[count]
    )
    scale = alt.Scale(domain=[0, 100]) if unit == "%" else alt.Scale(zero=True)
    axis = alt.Axis(labelExpr=f"datum.value + ' {unit}'", tickMinStep=1)
    base = _over_time(shown, words).encode(y=alt.Y("value:Q", title=None, scale=scale, axis=axis))
    line = base.mark_line(
        color=ACCENT, point=alt.OverlayMarkDef(color=ACCENT, size=50), tooltip=False
    )
    return alt.layer(
        line, base.mark_text(dy=14, color="#65574a", tooltip=False).encode(text="count:N")
    )


def _over_time(table: pd.DataFrame, words: Words) -> alt.Chart:
    labels = [formats.short_day(day, words) for day in table["start"]]
    if len(set(labels)) < len(labels):
        labels = [formats.full_date(day, words) for day in table["start"]]
    x = alt.X(
        "label:N",
        sort=labels,
        title=None,
        scale=alt.Scale(domain=labels),
        axis=alt.Axis(labelAngle=0, labelOverlap="greedy", labelSeparation=12),
    )
    chart: alt.Chart = alt.Chart(
        table.drop(columns="start").assign(label=labels), height=190
    ).encode(x=x)
    return chart


def _with_states(grid: pd.DataFrame, words: Words) -> pd.DataFrame:
    return grid.assign(
        sign=[_STATES[MasteryState(state)][1] for state in grid["state"]],
        meaning=[words(f"state.{state}") for state in grid["state"]],
        counts=grid["right"].astype(str) + "/" + grid["answers"].astype(str),
    )


def _heat_map(
    cells: pd.DataFrame, x: alt.X, y: alt.Y, subject: str, words: Words
) -> alt.LayerChart | alt.FacetChart:
    tips = [
        alt.Tooltip(f"{subject}:N", title=" "),
        alt.Tooltip("meaning:N", title=words("column.state")),
        alt.Tooltip("counts:N", title=words("column.right")),
    ]
    base = alt.Chart(cells).encode(x=x, y=y, tooltip=tips)
    scale = alt.Scale(domain=[s.value for s in _STATES], range=[c for c, _ in _STATES.values()])
    ink = alt.when(alt.datum.state == MasteryState.MASTERED.value).then(alt.value("white"))
    return alt.layer(
        base.mark_rect(stroke="#e4dac6").encode(fill=alt.Fill("state:N", scale=scale, legend=None)),
        base.mark_text(fontSize=13).encode(
            text="label:N", color=ink.otherwise(alt.value("#2b2118"))
        ),
    )
