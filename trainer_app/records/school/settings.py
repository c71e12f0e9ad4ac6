"""`settings.json`: what holds for the whole folder."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date

from trainer_app.language.translation import DEFAULT_LANGUAGE, languages
from trainer_app.records.storage.folder import Folder, StorageError

SETTINGS_FILE = "settings.json"
# A first day must come every year, as 29 February does not.
COMMON_YEAR = 2001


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

    def first_day_in(self, year: int) -> date:
        return day_in(year, self.first_day)

    @property
    def moved_up_on(self) -> date | None:
        return date.fromisoformat(self.moved_up) if self.moved_up else None


def read_settings(folder: Folder) -> Settings:
    stored = folder.read_json(SETTINGS_FILE)
    known = {item.name: stored[item.name] for item in fields(Settings) if item.name in stored}
    settings = Settings(**known)
    if settings.language not in languages():
        raise StorageError("error.damaged_file", file=SETTINGS_FILE)
    try:
        _ = settings.first_day_in(COMMON_YEAR), settings.moved_up_on
        for day in settings.terms:
            day_in(COMMON_YEAR, day)
    except (TypeError, ValueError) as error:
        raise StorageError("error.damaged_file", file=SETTINGS_FILE) from error
    return settings


def change_settings(folder: Folder, **changes: object) -> None:
    with folder.editing_json(SETTINGS_FILE) as stored:
        stored.update(changes)
