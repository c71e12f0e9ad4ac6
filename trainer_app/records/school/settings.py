"""What holds for the whole folder."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date
from functools import lru_cache

from trainer_app.language.translation import DEFAULT_LANGUAGE, check_language
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError

# A first day must come every year, as 29 February does not.
COMMON_YEAR = 2001
# German schools have two terms, and the second begins in February.
_GERMAN_TERMS = ("02-01",)


def day_in(year: int, month_and_day: str) -> date:
    return date.fromisoformat(f"{year:04}-{month_and_day}")


@dataclass(frozen=True)
class Settings:
    # For the screens that belong to no pupil.
    language: str = DEFAULT_LANGUAGE
    simulated: bool = False
    paper: str = "a4"
    # The address of the pocket edition, where families' links lead.
    site: str = ""
    # The month and day on which each school year begins.
    first_day: str = "08-01"
    # The same for each term after the first.
    terms: Sequence[str] = ("12-01", "03-15")
    # The date on which the pupils last moved up, so that doing it twice is noticed.
    moved_up: str = ""
    # The time zone, such as `Europe/Paris`. With none, days are those of this computer.
    zone: str = ""
    # The French zone or German state whose school holidays apply.
    holiday_place: str = ""
    # By the first day of a school year, the first and last day of each of its holidays.
    holidays: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)

    def first_day_in(self, year: int) -> date:
        return day_in(year, self.first_day)

    @property
    def moved_up_on(self) -> date | None:
        return date.fromisoformat(self.moved_up) if self.moved_up else None


def read_settings(folder: Folder) -> Settings:
    settings = _parsed(tuple(folder.rows("SELECT name, json FROM settings")))
    return replace(settings, terms=_GERMAN_TERMS) if _has_open_terms(folder, settings) else settings


def settle_terms(folder: Folder, source: Folder) -> None:
    """Call this before storing grades made in `source`, so that their terms keep their dates."""
    if _has_open_terms(folder, read_settings(folder)):
        change_settings(folder, terms=read_settings(source).terms)


def _has_open_terms(folder: Folder, settings: Settings) -> bool:
    """A German folder has two terms unless it chose others, or has grades for the usual three."""
    query = "SELECT 1 FROM settings WHERE name = 'terms' UNION ALL SELECT 1 FROM grades LIMIT 1"
    return settings.language == "de" and not folder.value(query)


def has_chosen_language(folder: Folder) -> bool:
    return bool(folder.value("SELECT 1 FROM settings WHERE name = 'language'"))


def change_settings(folder: Folder, **changes: object) -> None:
    rows = tuple((name, json.dumps(one)) for name, one in changes.items())
    _parsed(rows)
    folder.add("settings", rows, "REPLACE")


def keep_zone(folder: Folder, records: Folder) -> None:
    """Give a backup's records the time zone of the folder that takes them in."""
    records.run("DELETE FROM settings WHERE name = 'zone'")
    records.add("settings", folder.rows("SELECT * FROM settings WHERE name = 'zone'"))


@lru_cache(maxsize=64)
def _parsed(rows: tuple[tuple[str, str], ...]) -> Settings:
    """A value that cannot be used raises, so that it is never stored or taken in."""
    known = {item.name for item in fields(Settings)}
    try:
        settings = Settings(**{name: json.loads(text) for name, text in rows if name in known})
        texts = settings.site + settings.paper + settings.zone + settings.holiday_place
        _ = check_language(settings.language), settings.moved_up_on, texts
        for day in (settings.first_day, *settings.terms):
            day_in(COMMON_YEAR, day)
        for first, last in (one for year in settings.holidays.values() for one in year):
            _ = date.fromisoformat(first), date.fromisoformat(last)
    except (ValueError, TypeError, AttributeError) as error:
        raise StorageError("error.store_damaged") from error
    return settings
