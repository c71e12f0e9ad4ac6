"""The fields in which a password is typed."""

from trainer_app.language.translation import Words
from trainer_app.records.school.password import LONGEST, SHORTEST
from trainer_app.web.plain_pages import field


def password_field(name: str, label: str, kind: str = "current-password") -> str:
    return field(label, name, type="password", autocomplete=kind, maxlength=LONGEST)


def new_password_fields(label: str, words: Words) -> str:
    first = words("sign_in.at_least", label=label, shortest=SHORTEST)
    labels = {"password": first, "again": words("sign_in.again")}
    return "".join(password_field(name, text, "new-password") for name, text in labels.items())
