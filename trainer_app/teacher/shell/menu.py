"""The teacher's pages: each is a package of `pages`, with its icon."""

MENU = {
    "today": "today",
    "pupils": "groups",
    "work": "assignment",
    "reports": "grading",
    "settings": "tune",
}
# Addresses that teachers may have bookmarked, with the page and the tab where each leads.
MOVED = {
    "pupil": ("pupils", ""),
    "class_list": ("pupils", "add"),
    "pupil_settings": ("pupils", "settings"),
    "hand_in": ("pupils", "files"),
    "groups": ("today", "groups"),
    "worksheets": ("work", "worksheets"),
    "challenge": ("work", "challenge"),
    "report_card": ("reports", ""),
    "connect": ("settings", "tablets"),
    "home": ("settings", "home"),
    "house_rules": ("settings", "rules"),
    "new_year": ("settings", "year"),
    "data": ("settings", "backups"),
}
# The parts of an address that follow the teacher from page to page.
SCOPE = ("class", "period", "from", "to")
_PATHS = {"today": "teacher", "settings": "teacher-setup", "pupil_settings": "teacher-settings"}


def path_of(page: str) -> str:
    return _PATHS.get(page, f"teacher-{page.replace('_', '-')}")


def needs_pupils(page: str, tab: str) -> bool:
    """Elsewhere, a folder with no pupil shows the first start."""
    return page != "settings" and (page, tab) != MOVED["worksheets"]
