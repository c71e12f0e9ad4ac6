"""A picture of help for the board or for paper, with its labels in a language's notation."""

from dataclasses import asdict
from typing import Any

from exercises.messages import Maths
from exercises.questions.drawings import Drawing
from trainer_app.language.translation import Words


def drawing_in(drawing: Drawing, words: Words) -> dict[str, Any]:
    parts = {name: _labelled(part, words) for name, part in asdict(drawing).items()}
    return {"kind": type(drawing).__name__, **parts}


def _labelled(part: Any, words: Words) -> Any:
    """No drawing holds a user's text."""
    if isinstance(part, list | tuple):
        return [_labelled(one, words) for one in part]
    if isinstance(part, str):
        return words.of(part if isinstance(part, Maths) else Maths(part))
    return part
