"""`settings.json`: what holds for the whole folder."""

from dataclasses import dataclass, fields

from trainer_app.language.translation import DEFAULT_LANGUAGE, languages
from trainer_app.records.storage.folder import Folder, StorageError

SETTINGS_FILE = "settings.json"


@dataclass(frozen=True)
class Settings:
    # For the screens that belong to no pupil.
    language: str = DEFAULT_LANGUAGE
    simulated: bool = False
    paper: str = "a4"
    # The address of the pocket edition, where families' links lead.
    site: str = ""


def read_settings(folder: Folder) -> Settings:
    stored = folder.read_json(SETTINGS_FILE)
    known = {item.name: stored[item.name] for item in fields(Settings) if item.name in stored}
    settings = Settings(**known)
    if settings.language not in languages():
        raise StorageError("error.damaged_file", file=SETTINGS_FILE)
    return settings


def change_settings(folder: Folder, **changes: object) -> None:
    with folder.editing_json(SETTINGS_FILE) as stored:
        stored.update(changes)
