"""The password form. It posts to a route, which alone can give the browser a new cookie."""

from html import escape

import streamlit as st

from trainer_app.language.translation import Words
from trainer_app.records.school.password import LONGEST, SHORTEST, has_password
from trainer_app.records.school.set_up import SetUp
from trainer_app.teacher import widgets
from trainer_app.teacher.routes import TEACHER_KEY
from trainer_app.web.hosting import Site


def sign_in_form(site: Site, page: str, words: Words) -> None:
    is_first = not has_password(site.folder)
    widgets.title(words("room.title"))
    if is_first and site.set_up is not SetUp.HOME:
        widgets.text(words("error.password_in_terminal"))
        return
    refusals = {
        "wrong": words("error.password_wrong"),
        "length": words("error.password_length", shortest=SHORTEST, longest=LONGEST),
        "differ": words("error.passwords_differ"),
        "wait": words(
            "error.too_soon", count=max(site.password_guesses.seconds_left(TEACHER_KEY), 1)
        ),
    }
    if refusal := refusals.get(st.query_params.get("refused", "")):
        widgets.text(refusal, "warning")

    def field(name: str, label: str) -> str:
        kind = "new-password" if is_first else "current-password"
        attributes = f'type="password" name="{name}" autocomplete="{kind}" maxlength="{LONGEST}"'
        return f"<label>{escape(label)}<input {attributes}></label>"

    if is_first:
        widgets.text(words("sign_in.first", shortest=SHORTEST))
    st.html(
        f'<form class="yams" method="post" action="yams/teacher/sign-in?page={page}">'
        + field("password", words("sign_in.password"))
        + (field("again", words("sign_in.again")) if is_first else "")
        + f'<button class="yams button main">{escape(words("sign_in.enter"))}</button>'
        + f'<a class="yams" href="./">{escape(words("sign_in.back"))}</a></form>'
    )
    if not is_first:
        widgets.text(words("sign_in.forgotten"), "note")
