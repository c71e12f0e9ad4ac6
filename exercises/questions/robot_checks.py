"""The questions with which a child checks what a robot has announced."""

from collections.abc import Sequence
from dataclasses import replace

from exercises.messages import say
from exercises.questions.question import Kind, Question
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box


def robot_questions(questions: Sequence[Question], box: Box, claimed: int) -> list[Question]:
    """A step asks only for itself. The robot's number comes with the question that settles it."""
    *steps, last = (replace(question, kind=Kind.ROBOT_CHECK) for question in questions)
    verdict = say("prompt.robot", box=box_name(box), count=claimed)
    return [
        *(replace(step, prompt=say("prompt.robot_step", step=step.prompt)) for step in steps),
        replace(last, prompt=verdict, claimed=claimed),
    ]
