"""The password's forms. They post to a route, which alone can give the browser a new cookie."""

from html import escape
from urllib.parse import urlencode

import streamlit as st

from trainer_app.language.translation import Words
from trainer_app.records.school.password import LONGEST, SHORTEST, has_password, may_choose_password
from trainer_app.records.school.set_up import SetUp
from trainer_app.teacher.components import widgets
from trainer_app.teacher.first_start.steps import show_step
from trainer_app.web.hosting import Site


def sign_in_form(site: Site, page: str, words: Words) -> None:
    route = "sign-in?" + urlencode({**st.query_params, "page": page})
    if has_password(site.folder):
        widgets.title(words("room.title"))
        fields = _field("password", words("sign_in.password"), "current-password")
        _form(route, fields, words("sign_in.enter"), words)
        widgets.text(words("sign_in.forgotten"), "note")
    elif site.set_up is SetUp.HOME and may_choose_password(site.folder):
        show_step("password", words)
        widgets.text(words("sign_in.first", shortest=SHORTEST))
        fields = _new_fields(words("sign_in.password"), words)
        _form(route, fields, words("sign_in.go_on"), words)
    else:
        widgets.title(words("room.title"))
        widgets.text(words("error.password_in_terminal"))
    st.html(f'<a class="yams" href="./">{escape(words("sign_in.back"))}</a>')


def change_password_form(words: Words) -> None:
    if st.query_params.get("password") == "changed":
        widgets.text(words("sign_in.changed"), "success")
    fields = _field("current", words("sign_in.current"), "current-password")
    fields += _new_fields(words("sign_in.new", shortest=SHORTEST), words)
    _form(f"password?{urlencode(st.query_params.to_dict())}", fields, words("sign_in.save"), words)


def _form(route: str, fields: str, action: str, words: Words) -> None:
    seconds = st.query_params.get("seconds", "")[:3]
    refusals = {
        "wrong": words("error.password_wrong"),
        "length": words("error.password_length", shortest=SHORTEST, longest=LONGEST),
        "differ": words("error.passwords_differ"),
        "wait": words("error.too_soon", count=int(seconds) if seconds.isdecimal() else 1),
    }
    if refusal := refusals.get(st.query_params.get("password", "")):
        widgets.text(refusal, "warning")
    st.html(
        f'<form class="yams" method="post" action="yams/teacher/{escape(route)}">{fields}'
        f'<button class="yams button main">{escape(action)}</button></form>'
    )


def _new_fields(label: str, words: Words) -> str:
    labels = {"password": label, "again": words("sign_in.again")}
    return "".join(_field(name, text, "new-password") for name, text in labels.items())


def _field(name: str, label: str, kind: str) -> str:
    attributes = f'type="password" name="{name}" autocomplete="{kind}" maxlength="{LONGEST}"'
    return f"<label>{escape(label)}<input {attributes}></label>"
