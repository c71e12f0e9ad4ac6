"""Starting a game or a flash round for the whole class."""

from collections import Counter

import streamlit as st

from exercises.topics.catalogue import MIXED, topics_at
from exercises.topics.topic import ROUND_LENGTH
from exercises.tutor.class_misses import most_missed
from trainer_app.content import levels
from trainer_app.projector.address import game_address, list_address, topic_address
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.school.methods import taught_with
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.option_names import level_names, rule_set_names
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    words = context.words
    widgets.text(words("projector.note"))
    [(usual, _)] = Counter(pupil.level for pupil in context.pupils).most_common(1)
    level = levels()[widgets.select(words("board.level"), level_names(words), usual)]
    level = taught_with(level, context.pupils[0].methods)
    game, flash = st.columns(2, border=True)
    with game:
        widgets.heading(words("projector.game"), words("projector.game_note"))
        names = rule_set_names(playable_rules(context.folder), words)
        rules = widgets.select(words("board.game"), names, level.rules)
        _start(words("projector.against_robot"), game_address(level, rules, has_robot=True))
        _start(words("projector.two_teams"), game_address(level, rules, has_robot=False))
    with flash:
        widgets.heading(words("projector.flash"), words("projector.flash_note"))
        offered = topics_at(level, level.switches)
        topics = {topic.id: words.of(topic.name) for topic in offered if topic.id != MIXED}
        topic = widgets.select(words("projector.topic"), topics)
        _start(words("projector.on_topic"), topic_address(level, topic))
        learners = [learner_of(context.folder, pupil.id) for pupil in context.pupils]
        if missed := most_missed(learners, ROUND_LENGTH):
            _start(words("projector.most_missed"), list_address(level, missed))
        else:
            widgets.text(words("projector.none_missed"), "note")
    with st.expander(words("projector.keys_title")):
        widgets.text(words("projector.keys"))


def _start(label: str, address: str) -> None:
    widgets.link_button(label, address, is_main=True)
