"""Checking the points that a robot has announced."""

from collections.abc import Sequence
from dataclasses import replace

from exercises.messages import say
from exercises.questions.question import Kind, Question
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box


def robot_questions(questions: Sequence[Question], box: Box, claimed: int) -> list[Question]:
    """A turn's questions, asked about the robot's hand."""
    prompt = say("prompt.robot", box=box_name(box), count=claimed)
    return [
        replace(
            question,
            kind=Kind.ROBOT_CHECK,
            prompt=prompt,
            claimed=claimed if question.kind is Kind.BOX else None,
        )
        for question in questions
    ]
