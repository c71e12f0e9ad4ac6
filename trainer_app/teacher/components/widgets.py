"""Streamlit's elements, made to show users' text as text and to speak no English of their own."""

import json
import re
from calendar import monthrange
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache
from html import escape
from pathlib import Path
from typing import Any, Literal, NamedTuple, NoReturn, TypeVar, cast
from urllib.parse import urlencode

import streamlit as st
from babel.dates import format_skeleton
from streamlit.navigation.page import StreamlitPage
from streamlit.runtime.scriptrunner import get_script_run_ctx

from exercises.messages import Message, YamsError
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.records.storage import times
from trainer_app.records.upkeep.check import NEEDS_REBUILDING
from trainer_app.teacher.components.confirmations import changes
from trainer_app.web.jobs import get_ready
from trainer_app.web.uploads import UPLOADS

T = TypeVar("T")
# A field with `persist_state=DRAFT` keeps what was entered while another tab or page is open.
Lifetime = Literal["session"] | None
DRAFT: Lifetime = "session"
_MOST_PROBLEMS = 5
# Only what Markdown could act on: a screen reader hears the backslashes.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>~$&#|@]|[:.](?=\S)|^[-+]|(?<=\d)[.)](?= )")


class Cell(NamedTuple):
    """A cell that sorts by `order`, with a smaller line under its text."""

    text: str
    order: float | None = None
    note: str = ""
    tone: str = ""
    # A click on the cell shows these under its row.
    details: str = ""


@cache
def asset(name: str) -> str:
    return (Path(__file__).parents[1] / "assets" / name).read_text("utf-8")


def component(name: str, data: object, key: str, *replies: str) -> Mapping[str, object]:
    """Show the script and the styles of this name. The script may send each of `replies` back."""
    script = asset("element.js") + asset(f"{name}.js")
    show = st.components.v2.component(f"yams_{name}", js=script, css=asset(f"{name}.css"))
    listeners: dict[str, Any] = {f"on_{reply}_change": lambda: None for reply in replies}
    return show(data=json.dumps(data).encode(), key=key, **listeners)


def plain(label: str) -> str:
    """For a label, which Streamlit reads as Markdown."""
    return _MARKDOWN.sub(r"\\\g<0>", label)


def text(content: str, kind: str = "", tag: str = "p") -> None:
    st.html(f'<{tag} class="yams {kind}">{escape(content)}</{tag}>')


def title(content: str) -> None:
    text(content, tag="h1")


def heading(content: str, note: str = "") -> None:
    """`note` says what the figures under it count."""
    under = f'<p class="yams note">{escape(note)}</p>' if note else ""
    st.html(f'<h2 class="yams">{escape(content)}</h2>{under}')


def points(lines: Sequence[tuple[str, str]]) -> None:
    """A list whose lines start in bold."""
    items = "".join(f"<li><b>{escape(lead)}</b> {escape(rest)}</li>" for lead, rest in lines)
    st.html(f'<ul class="yams">{items}</ul>')


def problems(found: Sequence[Message], words: Words) -> None:
    for problem in found[:_MOST_PROBLEMS]:
        text(words.of(problem), "warning")
    if len(found) > _MOST_PROBLEMS:
        text(words("room.more_problems", count=len(found) - _MOST_PROBLEMS), "warning")


@contextmanager
def explaining(words: Words) -> Iterator[None]:
    """Show a refusal in place, and go on with the page."""
    try:
        yield
    except YamsError as error:
        text(with_remedy(error.message, words), "warning")


def with_remedy(message: Message, words: Words) -> str:
    if message.key in NEEDS_REBUILDING:
        is_hosted = st.session_state.get("is_hosted")
        return (
            f"{words.of(message)} {words('space.repair' if is_hosted else 'store.repair_at_start')}"
        )
    return words.of(message)


def done(message: str, page: StreamlitPage | None = None, **query: str) -> NoReturn:
    """Draw the page again, or go to `page`, with the message in view."""
    changes().add(message)
    # Class lists and backups that were sent are needed no more.
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)
        UPLOADS.drop_files(context.session_id)
    if page:
        st.switch_page(page, query_params=query)
    st.rerun()


def fresh(key: str) -> str:
    """The key of a widget that returns to its default after each change."""
    return f"{key}_{changes().count}"


def as_first_drawn(stored: T, key: str) -> T:
    """What was stored when the widget `key` appeared. A colleague may have changed it since.

    A form starts from this and saves only what differs from it, so it undoes nothing.
    """
    if key not in st.session_state or f"before_{key}" not in st.session_state:
        st.session_state[f"before_{key}"] = stored
    return cast(T, st.session_state[f"before_{key}"])


def select(
    label: str,
    options: Mapping[T, str],
    default: T | None = None,
    key: str | None = None,
    persist_state: Lifetime = None,
) -> T:
    values = list(options)
    index = values.index(default) if default in values else 0
    # Places, because Streamlit takes an option of None for no choice. A place must not outlive
    # its list, or a pupil added in another tab would shift the choice onto someone else.
    key = key and f"{key}_{hash(tuple(values))}"
    place = st.selectbox(
        plain(label),
        range(len(values)),
        index,
        lambda at: options[values[at]],
        key=key,
        filter_mode=None,
        persist_state=persist_state,
    )
    return values[min(place or 0, len(values) - 1)]


def tabs(options: Mapping[str, str]) -> str:
    """Return the open tab's id, for the page to draw that one alone. It is kept in the address."""
    ids, labels = list(options), [plain(label) for label in options.values()]
    state, key = st.session_state, f"tabs_{hash(tuple(labels))}"
    asked = st.query_params.get("tab", "")
    asked = asked if asked in ids else ids[0]
    if key not in state or asked != state.get("tab"):
        state[key] = labels[ids.index(asked)]
    st.tabs(labels, key=key, on_change="rerun")
    chosen = state["tab"] = ids[labels.index(state[key])]
    if chosen != asked:
        st.query_params["tab"] = chosen
    return chosen


def button(label: str, key: str, is_main: bool = False) -> bool:
    """For a change that ends in `done`: a second click, sent meanwhile, does nothing."""
    return st.button(plain(label), fresh(key), type="primary" if is_main else "secondary")


def day(
    label: str,
    default: date,
    key: str,
    words: Words,
    months: Mapping[date, str] | None = None,
    persist_state: Lifetime = None,
) -> date:
    """Two lists, because Streamlit's calendar speaks English. `months` go by their first day."""
    if months is None:
        now = times.now().year
        years = sorted({*range(now - 2, now + 2), default.year})
        firsts = [date(year, month, 1) for year in years for month in range(1, 13)]
        months = {one: format_skeleton("yMMM", one, locale=words.language) for one in firsts}
    with st.container(key=f"date_{key}", width=260, gap=None):
        text(label, "label")
        left, right = st.columns([1, 2], gap="xxsmall")
        with right:
            name = f"{label} · {words('year.month')}"
            month = select(name, months, default.replace(day=1), f"month_{key}", persist_state)
        length = monthrange(month.year, month.month)[1]
        with left:
            days = {number: formats.day_number(number, words) for number in range(1, length + 1)}
            name = f"{label} · {words('year.day')}"
            number = select(name, days, min(default.day, length), f"day_{key}", persist_state)
            return month.replace(day=number)


def several(
    label: str,
    options: Mapping[str, str],
    key: str,
    default: Sequence[str] = (),
    persist_state: Lifetime = None,
) -> list[str]:
    return st.pills(
        plain(label),
        list(options),
        selection_mode="multi",
        default=list(default),
        format_func=lambda option: plain(options[option]),
        key=key,
        persist_state=persist_state,
    )


def confirmed(warning: str, action: str, key: str, losses: Sequence[str] = ()) -> bool:
    """A button that works once its warning is ticked. `losses` lists what will go, with counts."""
    # Always one element, so that the box keeps its place when the list changes.
    items = "".join(f"<li>{escape(loss)}</li>" for loss in losses)
    st.html(f'<ul class="yams losses">{items}</ul>')
    is_sure = st.checkbox(plain(warning), key=fresh(f"sure_{key}"))
    return st.button(plain(action), key=key, type="primary", disabled=not is_sure) and is_sure


def expect_a_job() -> None:
    get_ready("trainer_app.teacher.routes.downloads")


def download(label: str, file: str, is_main: bool = False, /, **query: object) -> None:
    """A link to our own checked route: `st.download_button` serves anyone who has its address."""
    expect_a_job()
    link_button(label, f"yams/teacher/{file}?{urlencode(query, doseq=True)}", is_main)


def link_button(label: str, address: str, is_main: bool = False) -> None:
    kind = "button main" if is_main else "button"
    st.html(f'<a class="yams {kind}" href="{escape(address)}">{escape(label)}</a>', width="content")


def sign_out_button(label: str, is_main: bool = False) -> None:
    """It leads to the children's screen."""
    kind = "button main" if is_main else "button"
    st.html(
        '<form class="yams" method="post" action="yams/teacher/sign-out">'
        f'<button class="yams {kind}">{escape(label)}</button></form>'
    )


def copyable_link(link: str, label: str, name: str, words: Words) -> None:
    """`name` is the field's test id."""
    html = (
        '<div class="yams copyable-link"><textarea readonly rows="2"></textarea>'
        '<button class="yams button main" aria-live="polite"></button></div>'
    )
    data = {"link": link, "label": label, "name": name}
    data |= {"copy": words("at_home.copy"), "copied": words("at_home.copied")}
    show = st.components.v2.component(
        "yams_copy", html=html, js=asset("copy_button.js"), isolate_styles=False
    )
    show(data=json.dumps(data).encode(), key=name)


def table(
    header: Sequence[str],
    rows: Sequence[Sequence[str | int | Cell]],
    key: str,
    links: Sequence[str] = (),
) -> str | None:
    """A table that sorts. With `links`, returns the one whose row's first cell was clicked."""

    def cell(value: str | int | Cell) -> Cell:
        return (
            value
            if isinstance(value, Cell)
            else Cell(str(value), None if isinstance(value, str) else value)
        )

    data = {"header": header, "rows": [list(map(cell, row)) for row in rows], "links": links}
    result = component("table", data, key, "opened")
    opened = result.get("opened")
    return str(opened) if opened in links else None
