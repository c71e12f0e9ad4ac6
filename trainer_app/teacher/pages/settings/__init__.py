"""What is set once: tablets and home, house rules, the year, backups, and accounts."""

from collections.abc import Callable

from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.settings import read_settings
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.tablet_access import show_tablets
from trainer_app.teacher.pages.settings.account import show_account
from trainer_app.teacher.pages.settings.backups import show_backups
from trainer_app.teacher.pages.settings.colleagues import show_colleagues
from trainer_app.teacher.pages.settings.home import show_home
from trainer_app.teacher.pages.settings.house_rules import show_house_rules
from trainer_app.teacher.pages.settings.new_year import new_year_form
from trainer_app.teacher.pages.settings.passing import show_passing
from trainer_app.teacher.pages.settings.year_dates import time_zone_form, year_dates_form
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    widgets.title(context.words("menu.settings"))
    tab = widgets.tabs({tab: context.words(f"settings_tab.{tab}") for tab in _tabs(context)})
    TABS[tab](context)


def _tabs(context: PageContext) -> list[str]:
    if not context.site.shared.directory:
        return [tab for tab in TABS if tab not in ("passing", "colleagues")]
    # Cards work at home. Only a class that came with families' links still needs that tab.
    return [tab for tab in TABS if tab != "home" or read_settings(context.folder).site]


def _tablets(context: PageContext) -> None:
    show_tablets(context)
    if context.pupils:
        context.link(context.words("tablets.to_cards"), "pupils", "badge", tab="cards")


def _year(context: PageContext) -> None:
    year_dates_form(context)
    if context.pupils:
        new_year_form(context)
    if context.site.set_up is SetUp.HOSTED:
        time_zone_form(context)


TABS: dict[str, Callable[[PageContext], None]] = {
    "tablets": _tablets,
    "home": show_home,
    "rules": show_house_rules,
    "year": _year,
    "passing": show_passing,
    "backups": show_backups,
    "colleagues": show_colleagues,
    "password": show_account,
}
