"""What each story asks for, from the numbers that its words tell."""

import re

from exercises.topics.stories import STORIES
from trainer_app.language.translation import languages, words_in

# A claim gets only the numbers that the sentence holds, so one that is left out fails.
ASKS = {
    "whole": lambda first, last: first + last,
    "part": lambda first, last: last - first,
    "more": lambda first, last: first - last,
    "fewer": lambda first, last: first - last,
    "groups": lambda first, last: first * last,
    "grouping": lambda first, last: last / first,
    "sharing": lambda first, last: first / last,
    "full_groups": lambda first, last: first // last,
    "left_over": lambda first, last: first % last,
    "groups_added": lambda first, times, last: first + times * last,
    "both": lambda first, last: first + (first + last),
    "three_parts": lambda first, second, last: first + second + last,
    "groups_taken": lambda first, times, last: first - times * last,
    "two_taken": lambda first, second, last: first - second - last,
}
FIRST_EDITION_ASKS = {
    "sum": ASKS["whole"],
    "complement": ASKS["part"],
    "product": ASKS["groups"],
    "factor": ASKS["grouping"],
    "difference": ASKS["more"],
    "two_steps": lambda first, dice, last: first + dice * last,
}


def claim(key, asks):
    def is_true(q, **values):
        for language in languages():
            held = re.findall(r"{(\w+)}", words_in(language).templates[key])
            told = {name: values[name] for name in held}
            # No number told is 1, since the sentences are in the plural.
            if asks(**told) != q.answer or min(told.values()) < 2:
                return False
        return True

    return is_true


_ASKED = {story.id: ASKS[story.shape] for story in STORIES} | {
    f"{name}_{telling}": asks for name, asks in FIRST_EDITION_ASKS.items() for telling in "ab"
}
STORY_PROMPTS = {f"story.{name}": claim(f"story.{name}", asks) for name, asks in _ASKED.items()}
