"""The warning beside a PDF that would show empty boxes."""

from collections.abc import Iterable

from exercises.messages import say
from trainer_app.printing.compiling import unprintable
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


def warn_of_missing_letters(context: PageContext, names: Iterable[str] | None = None) -> None:
    """By default, in the names of the class and its pupils."""
    if names is None:
        names = [context.class_name, *(pupil.name for pupil in context.pupils)]
    widgets.problems(
        [say("print.no_font", name=name) for name in unprintable(names)], context.words
    )
