"""A wide seeded sample of problems: each story, its bars and its key against plain arithmetic."""

import re

import pytest

from exercises.randomness import Stream
from exercises.topics.catalogue import topics_at
from exercises.topics.topic import Nature
from exercises.topics.wording import topic_question
from exercises.tutor.pictures import picture
from exercises.worksheets.items import Exercise
from tests.exercises.tutor.story_claims import STORY_PROMPTS
from tests.exercises.tutor.topic_claims import CAPTIONS
from trainer_app.content import levels
from trainer_app.language.translation import words_in
from trainer_app.printing.exercise_pages import key_entry

AS_PYTHON = str.maketrans({"−": "-", "×": "*", "÷": "/", "=": "==", "\u202f": ""})


@pytest.mark.parametrize("name", levels())
def test_every_story_its_picture_and_its_key_are_true(name):
    level, stream = levels()[name], Stream(name)
    topics = [one for one in topics_at(level, level.switches) if one.nature is Nature.PROBLEMS]
    for topic in topics * 1500:
        question = topic_question(topic.make(level, stream), level.switches, topic.id)
        assert STORY_PROMPTS[question.prompt.key](question, **question.prompt.values), question
        drawing, caption = picture(question, None)
        assert CAPTIONS[caption.key][1](question, drawing, **caption.values), question
        key = key_entry(Exercise(question), words_in("fr")).translate(AS_PYTHON)
        *steps, sentence = key.split(".\n")
        equations = [step for step in steps if "==" in step]
        assert equations, key
        assert all(map(eval, equations)), key
        assert re.findall("[0-9]+", sentence) == [str(question.answer)]
