"""The syllabus's topics as a table: one pupil's, or the class's."""

from collections.abc import Sequence

from exercises.tutor.mastery import MasteryState
from trainer_app.language.translation import Words
from trainer_app.reports.topic_tables import LISTED, TopicLine, topic_lines
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.mastery_states import STATES, state_colours
from trainer_app.teacher.components.widgets import Cell
from trainer_app.teacher.shell.page_context import PageContext


def show_pupils_topics(context: PageContext, lines: Sequence[TopicLine]) -> None:
    """Topics with no answer in the period are left out."""
    words = context.words
    header = [words("by_topic.topic"), words("column.right"), words("by_topic.state")]
    rows = [
        [
            Cell(words.of(line.topic.name)),
            _share(line.successes, line.answers, words),
            Cell(f"{STATES[line.state][1]} {words(f'state.{line.state}')}", tone=line.state),
        ]
        for line in lines
        if line.answers
    ]
    if rows:
        widgets.text(words("by_topic.note"), "note")
        state_colours()
        widgets.table(header, rows, "topics")


def show_class_topics(context: PageContext) -> None:
    """Topics that nobody answered in the period are left out."""
    words, found = context.words, topic_lines(context.load(context.pupils))
    others = (MasteryState.IN_PROGRESS, MasteryState.MASTERED, MasteryState.UNSEEN)
    labels = [words(f"state.{state}") for state in (MasteryState.FRAGILE, *others)]
    states = [label[0].upper() + label[1:] for label in labels]  # German nouns keep their capital.
    rows: list[list[Cell]] = []
    for topic in LISTED:
        own = {pupil: one for pupil in found for one in found[pupil] if one.topic is topic}
        fragile = [
            context.names[pupil] for pupil in own if own[pupil].state is MasteryState.FRAGILE
        ]
        lines = own.values()
        if any(one.answers for one in lines):
            rows.append(
                [
                    Cell(words.of(topic.name)),
                    _share(
                        sum(one.successes for one in lines),
                        sum(one.answers for one in lines),
                        words,
                    ),
                    _pupils(len(fragile), words)._replace(note=", ".join(fragile)),
                    *(_pupils(sum(one.state is state for one in lines), words) for state in others),
                ]
            )
    if not rows:
        widgets.text(words("card.no_answers"))
        return
    widgets.text(words("by_topic.note"), "note")
    widgets.table([words("by_topic.topic"), words("column.right"), *states], rows, "topics")


def _pupils(count: int, words: Words) -> Cell:
    return Cell(words("today.pupils", count=count) if count else "–", count)


def _share(successes: int, answers: int, words: Words) -> Cell:
    return Cell(words("counts.right_of", right=successes, count=answers), successes / answers)
