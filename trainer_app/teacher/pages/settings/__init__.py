"""What is set once: tablets and home, house rules, the year, backups and the password."""

from collections.abc import Callable

from trainer_app.teacher import widgets
from trainer_app.teacher.pages.settings.backups import show_backups
from trainer_app.teacher.pages.settings.home import show_home
from trainer_app.teacher.pages.settings.house_rules import show_house_rules
from trainer_app.teacher.pages.settings.new_year import new_year_form
from trainer_app.teacher.pages.settings.year_dates import year_dates_form
from trainer_app.teacher.room import Room
from trainer_app.teacher.sign_in import change_password_form
from trainer_app.teacher.tablets import show_tablets


def show(room: Room) -> None:
    widgets.title(room.words("menu.settings"))
    tab = widgets.tabs({tab: room.words(f"settings_tab.{tab}") for tab in TABS})
    TABS[tab](room)


def _tablets(room: Room) -> None:
    show_tablets(room)
    if room.pupils:
        room.link(room.words("tablets.to_cards"), "pupils", "badge", tab="cards")


def _year(room: Room) -> None:
    year_dates_form(room)
    if room.pupils:
        new_year_form(room)


TABS: dict[str, Callable[[Room], None]] = {
    "tablets": _tablets,
    "home": show_home,
    "rules": show_house_rules,
    "year": _year,
    "backups": show_backups,
    "password": lambda room: change_password_form(room.words),
}
