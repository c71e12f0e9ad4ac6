"""What every teacher's page is given: the folder, the language, the class and the period."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NoReturn

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from exercises.tutor.learner import REPEAT_MINUTES, Verdict
from exercises.tutor.needs import Need
from trainer_app.computed_once import computed_once
from trainer_app.language.translation import Words
from trainer_app.records.school.access import teacher_of_cookie
from trainer_app.records.school.pupils import Pupil, all_pupils
from trainer_app.records.school.school_year import Period
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.frames import ClassData, load_class
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.auto_refresh import watch_pupils
from trainer_app.teacher.shell.class_and_period import kept_query
from trainer_app.web.hosting import COOKIE, Site


def names_of(pupils: Sequence[Pupil]) -> dict[str, str]:
    """Return the names by id. A second pupil of the same name is numbered: "Léa (2)"."""
    names: dict[str, str] = {}
    for number, pupil in enumerate(pupils):
        twins = sum(other.name == pupil.name for other in pupils[:number])
        names[pupil.id] = f"{pupil.name} ({twins + 1})" if twins else pupil.name
    return names


@dataclass
class PageContext:
    site: Site
    words: Words
    pages: dict[str, StreamlitPage]
    class_name: str
    period: Period

    @computed_once
    def teacher(self) -> str:
        """The id of the one who is signed in."""
        return teacher_of_cookie(self.folder, st.context.cookies.get(COOKIE, ""))

    @property
    def folder(self) -> Folder:
        return self.site.folder

    @property
    def today(self) -> date:
        return times.now().date()

    @property
    def class_title(self) -> str:
        return self.class_name or self.words("room.no_class")

    @computed_once
    def pupils(self) -> list[Pupil]:
        return [pupil for pupil in all_pupils(self.folder) if pupil.class_name == self.class_name]

    @computed_once
    def names(self) -> dict[str, str]:
        return names_of(self.pupils)

    def load(self, pupils: list[Pupil]) -> ClassData:
        """Load these pupils' figures for the period, and warn of a device's wrong clock."""
        data = load_class(self.folder, pupils, self.period.first, self.period.last)
        widgets.problems(data.problems, self.words)
        return data

    def say_what_is_left_out(self, data: ClassData) -> None:
        counts = data.tries["verdict"].value_counts()
        repeats, guesses = int(counts[Verdict.REPEAT]), int(counts[Verdict.GUESS])
        sentences = []
        if repeats:
            sentences.append(self.words("counts.repeats", count=repeats, minutes=REPEAT_MINUTES))
        if guesses:
            sentences.append(self.words("counts.guesses", count=guesses))
        if sentences:
            widgets.text(" ".join(sentences), "note")

    def pick_pupil(self) -> Pupil:
        ids, last = list(self.names), st.session_state.get("pupil")
        chosen = widgets.select(
            self.words("room.pupil"), self.names, last, f"pupil_{self.class_name}"
        )
        st.session_state["pupil"] = chosen
        return self.pupils[ids.index(chosen)]

    @property
    def seed(self) -> int:
        """The seed of what is printed, kept until the teacher asks for other dice."""
        return int(st.session_state.setdefault("seed", secrets.randbits(48)))

    def need_line(self, pupil_id: str, need: Need) -> tuple[str, str]:
        lead = self.words("room.lead", text=self.names[pupil_id])
        return lead, f"{self.words.of(need.evidence)}."

    def open_pupil(self, pupil_id: str) -> None:
        self.go("pupils", pupil=pupil_id)

    def go(self, page: str, **query: str) -> NoReturn:
        """`query` goes in the address, such as `tab="add"`."""
        st.switch_page(self.pages[page], query_params=kept_query() | query)

    def link(self, label: str, page: str, icon: str = "", **query: str) -> None:
        picture = f":material/{icon}:" if icon else None
        query = kept_query() | query
        st.page_link(self.pages[page], label=widgets.plain(label), icon=picture, query_params=query)

    def done(self, message: str, page: str = "", **query: str) -> NoReturn:
        """Confirm a change, on this page or on another."""
        widgets.done(message, self.pages.get(page), **kept_query() | query)

    def refresh_on_play(self) -> None:
        """Draw the page again when a pupil has played. Call it before reading their work."""
        watch_pupils(self.folder, list(self.names))
