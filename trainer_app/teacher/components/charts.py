"""Altair charts. Every label is made here, in the teacher's language, and none by Vega."""

import altair as alt
import pandas as pd
import streamlit as st

from exercises.messages import Maths
from exercises.tutor.mastery import MasteryState
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.reports.class_tables import ENOUGH_ANSWERS
from trainer_app.teacher.components.mastery_states import STATES

ACCENT = "#0b6b70"


def show(chart: alt.Chart | alt.LayerChart | alt.FacetChart, description: str) -> None:
    styled = chart.configure(aria=False, background="transparent").configure_view(stroke=None)
    st.altair_chart(styled, width="stretch", alt=description)


def fact_map(grid: pd.DataFrame, words: Words) -> alt.LayerChart | alt.FacetChart:
    cells = _with_states(grid, words)
    cells["label"] = cells["sign"].where(
        cells["sign"] != "", grid["answers"].map(lambda count: "·" * count)
    )
    x = alt.X("second:O", title=None, axis=alt.Axis(orient="top", labelAngle=0))
    y = alt.Y("first:O", title=None)
    return _heat_map(cells, x, y, words).properties(height=alt.Step(30))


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
    signs = grid["state"].map(lambda state: STATES[MasteryState(state)][1])
    names = grid["state"].map(lambda state: words(f"state.{state}"))
    return grid.assign(
        fact=grid["fact"].map(lambda fact: words.of(Maths(fact))),
        sign=signs,
        meaning=names,
        counts=grid["right"].astype(str) + "/" + grid["answers"].astype(str),
    )


def _heat_map(
    cells: pd.DataFrame, x: alt.X, y: alt.Y, words: Words
) -> alt.LayerChart | alt.FacetChart:
    tips = [
        alt.Tooltip("fact:N", title=" "),
        alt.Tooltip("meaning:N", title=words("column.state")),
        alt.Tooltip("counts:N", title=words("column.right")),
    ]
    base = alt.Chart(cells).encode(x=x, y=y, tooltip=tips)
    scale = alt.Scale(domain=[s.value for s in STATES], range=[c for c, _ in STATES.values()])
    return alt.layer(
        base.mark_rect(stroke="#e4dac6").encode(fill=alt.Fill("state:N", scale=scale, legend=None)),
        base.mark_text(fontSize=13, color="#2b2118").encode(text="label:N"),
    )
