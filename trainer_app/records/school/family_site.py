"""The site that families play on: the teacher's own, or else the download's."""

from trainer_app.content import DATA
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage.folder import Folder

# `scripts/bundle.py --site` writes this file into a download. The source has none.
PUBLISHED_SITE = DATA / "site.txt"


def published_site() -> str:
    return PUBLISHED_SITE.read_text("utf-8").strip() if PUBLISHED_SITE.is_file() else ""


def known_site(folder: Folder) -> str:
    return read_settings(folder).site or published_site()


def site_for_links(folder: Folder) -> str:
    """The first link fixes the address, since browsers file a child's answers under it."""
    if (site := known_site(folder)) != read_settings(folder).site:
        change_settings(folder, site=site)
    return site
