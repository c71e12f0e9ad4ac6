"""What is set once: tablets and home, house rules, the year, backups and the password."""

from collections.abc import Callable

from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.tablet_access import show_tablets
from trainer_app.teacher.pages.settings.backups import show_backups
from trainer_app.teacher.pages.settings.home import show_home
from trainer_app.teacher.pages.settings.house_rules import show_house_rules
from trainer_app.teacher.pages.settings.new_year import new_year_form
from trainer_app.teacher.pages.settings.year_dates import year_dates_form
from trainer_app.teacher.shell.page_context import PageContext
from trainer_app.teacher.sign_in.password_forms import change_password_form


def show(context: PageContext) -> None:
    widgets.title(context.words("menu.settings"))
    tab = widgets.tabs({tab: context.words(f"settings_tab.{tab}") for tab in TABS})
    TABS[tab](context)


def _tablets(context: PageContext) -> None:
    show_tablets(context)
    if context.pupils:
        context.link(context.words("tablets.to_cards"), "pupils", "badge", tab="cards")


def _year(context: PageContext) -> None:
    year_dates_form(context)
    if context.pupils:
        new_year_form(context)


TABS: dict[str, Callable[[PageContext], None]] = {
    "tablets": _tablets,
    "home": show_home,
    "rules": show_house_rules,
    "year": _year,
    "backups": show_backups,
    "password": lambda context: change_password_form(context.words),
}
