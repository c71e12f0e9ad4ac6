"""The teacher's own password and, on a server of many spaces, their recovery code."""

from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext
from trainer_app.teacher.sign_in.password_forms import asking_password, change_password_form


def show_account(context: PageContext) -> None:
    words = context.words
    change_password_form(words)
    if context.site.shared.directory:
        widgets.heading(words("recovery.code"), words("recovery.new_note"))
        asking_password("new-code", words("recovery.new"), words)
