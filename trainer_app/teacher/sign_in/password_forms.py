"""The password's forms. They post to a route, which alone can give the browser a new cookie."""

import json
from urllib.parse import urlencode

import streamlit as st

from trainer_app.language.translation import Words
from trainer_app.records.school.password import LONGEST, SHORTEST, has_password, may_choose_password
from trainer_app.records.school.set_up import SetUp
from trainer_app.teacher.components import widgets
from trainer_app.teacher.first_start.steps import show_step
from trainer_app.teacher.sign_in.fields import new_password_fields, password_field
from trainer_app.teacher.sign_in.password_routes import OUTCOMES
from trainer_app.web.hosting import Site
from trainer_app.web.plain_pages import form, link


def sign_in_form(site: Site, page: str, words: Words) -> None:
    if site.shared.directory:
        address = f"sign-in?{urlencode({**st.query_params, 'page': page, 'lang': words.language})}"
        script = f"<script>location.replace({json.dumps(address)})</script>"
        st.html(script, unsafe_allow_javascript=True)
        return
    if has_password(site.folder):
        widgets.title(words("room.title"))
        fields = password_field("password", words("sign_in.password"))
        _form("sign-in", page, fields, words("sign_in.enter"), words)
        widgets.text(words("sign_in.forgotten"), "note")
    elif site.set_up is SetUp.HOME and may_choose_password(site.folder):
        show_step("password", words)
        widgets.text(words("sign_in.first"))
        fields = new_password_fields(words("sign_in.password"), words)
        _form("sign-in", page, fields, words("sign_in.go_on"), words)
    else:
        widgets.title(words("room.title"))
        widgets.text(words("error.password_in_terminal"))
    st.html(link(words("sign_in.back"), "./"))


def change_password_form(words: Words) -> None:
    if st.query_params.get("password") == "changed":
        widgets.text(words("sign_in.changed"), "success")
    fields = new_password_fields(words("sign_in.new"), words)
    asking_password("password", words("sign_in.save"), words, fields)


def asking_password(route: str, action: str, words: Words, more_fields: str = "") -> None:
    """A form in the settings, which works only with the teacher's present password."""
    current = password_field("current", words("sign_in.current"))
    _form(route, "settings", current + more_fields, action, words)


def _form(route: str, page: str, fields: str, action: str, words: Words) -> None:
    query = st.query_params.to_dict()
    seconds = query.get("seconds", "")[:3]
    count = int(seconds) if seconds.isdecimal() else 1
    for key, outcome in OUTCOMES.items():
        if (query.get("form"), query.get("password")) == (route, outcome):
            widgets.text(words(key, shortest=SHORTEST, longest=LONGEST, count=count), "warning")
    st.html(form(f"yams/teacher/{route}?{urlencode(query | {'page': page})}", action, fields))
