"""The class's homework link, wherever the teacher sets work."""

from typing import NoReturn

from trainer_app.records.links.making import homework_link
from trainer_app.records.school.settings import read_settings
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


def show_homework_link(context: PageContext) -> None:
    """Nothing, until the site has an address."""
    words = context.words
    if site := read_settings(context.folder).site:
        widgets.heading(words("at_home.homework"), words("at_home.homework_note"))
        with widgets.explaining(words):
            link = homework_link(context.folder, context.class_name, site)
            widgets.copyable_link(link, words("at_home.homework"), "homework-link", words)


def confirm_change(context: PageContext, message: str = "") -> NoReturn:
    """Families who play on a site learn of a change only from the class's link."""
    said = message or context.words("room.saved")
    has_link = read_settings(context.folder).site
    context.done(f"{said} {context.words('all_year.send_link')}" if has_link else said)
