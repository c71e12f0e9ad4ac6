"""What a pupil's first check suggests, and following it in one click."""

from datetime import date

from exercises.tutor.first_check import FIRST_CHECK, check_result
from exercises.tutor.learner import Learner
from trainer_app.content import levels
from trainer_app.language import formats
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage.times import WEEK
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


def first_check_of(context: PageContext, pupil: Pupil, learner: Learner) -> None:
    words, result = context.words, check_result(learner, list(levels().values()), pupil.switches)
    if result is None:
        label, tasks = words("first_check.give"), [Task(1, FIRST_CHECK)]
    else:
        label, tasks = words("first_check.give_topics"), [Task(1, one.id) for one in result.topics]
        day = formats.full_date(date.fromordinal(result.day), words)
        widgets.text(words("first_check.title", day=day), tag="h3")
        widgets.text(" ".join(map(words.of, result.sentences)))
    if tasks and widgets.button(label, f"first_check_{pupil.id}"):
        is_new = assign(context.folder, [pupil.id], tasks, context.today + WEEK)
        said = "first_check.given" if is_new else "pupils.had_it"
        context.done(words(said, name=context.names[pupil.id]))
