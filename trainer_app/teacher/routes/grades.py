"""Storing a pupil's grades and comment while the teacher enters them."""

import json
import re
from dataclasses import asdict

from exercises.messages import YamsError
from exercises.questions.skills import HEADINGS
from trainer_app.records.school.grades import CHOICES, change_comment, change_grades, decision_of
from trainer_app.records.school.school_year import MOST_TERMS
from trainer_app.web.hosting import Site

_TERM = re.compile(f"[0-9]{{4}}-[1-{MOST_TERMS}]")


def receive_grades(site: Site, body: bytes) -> dict[str, object]:
    """Store what has changed, and reply with all that is stored now.

    A refused comment does not hold back the grades that came with it.
    """
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        sent = None
    match sent:
        case {
            "pupil": str(pupil_id),
            "term": str(term),
            "grades": dict(grades),
            "comment": str() | None as comment,
            "known": list(known),
        } if (
            _TERM.fullmatch(term)
            and all(skill in HEADINGS and one in ("", *CHOICES) for skill, one in grades.items())
            and all(isinstance(one, str) for one in known)
        ):
            pass
        case _:
            raise YamsError("error.bad_request")
    folder, reply = site.folder, dict[str, object]()
    if grades:
        change_grades(folder, pupil_id, term, grades)
    try:
        if comment is not None:
            change_comment(folder, pupil_id, term, comment, known)
    except YamsError as error:
        is_conflict = error.message.key == "card.comment_changed"
        reply = {"error": site.words.of(error.message), "isConflict": is_conflict}
    return reply | {"stored": asdict(decision_of(folder, pupil_id, term))}
