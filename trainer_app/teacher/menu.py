"""The teacher's pages: each is a module of `pages`, with its icon."""

MENU = {
    "overview": "dashboard",
    "pupil": "person",
    "groups": "groups",
    "report_card": "grading",
    "work": "assignment",
    "challenge": "trophy",
    "worksheets": "print",
    "home": "home",
    "hand_in": "move_to_inbox",
    "connect": "qr_code",
    "class_list": "group_add",
    "settings": "tune",
    "house_rules": "casino",
    "new_year": "event_repeat",
    "data": "database",
}
WITHOUT_PUPILS = ("worksheets", "house_rules", "class_list", "data")


def path_of(page: str) -> str:
    return "teacher" if page == "overview" else f"teacher-{page.replace('_', '-')}"
