from dataclasses import replace
from itertools import product

from exercises.play.activities import Mode, Setup, begin, setup_from_table, setup_to_table
from exercises.play.players import Player
from exercises.play.practice import new_round
from exercises.questions.calculations import add, parse_calculation, subtract
from exercises.questions.question import Kind
from exercises.randomness import Stream
from exercises.topics.catalogue import topics_at
from exercises.topics.stories import STORIES, Shape, answer_sentence, setting_of, shape_of
from exercises.topics.topic import Nature
from exercises.tutor.drills import plan_round
from exercises.tutor.learner import Learner
from exercises.worksheets.kinds import items_of
from exercises.worksheets.recipe import Recipe
from trainer_app.content import levels, shipped_rules
from trainer_app.language.translation import languages, words_in

RULES = shipped_rules()["yams"]


def problem_topics(level):
    return [one for one in topics_at(level, level.switches) if one.nature is Nature.PROBLEMS]


def test_no_page_has_two_stories_in_one_setting_and_every_story_is_told():
    told = {}
    for level, seed in product(levels().values(), range(6)):
        for topic in problem_topics(level):
            page = items_of(Recipe("drill", level, RULES, "fr", seed, topic=topic.id))
            assert len({setting_of(one.question.prompt) for one in page}) == len(page) >= 4
            assert len({shape_of(one.question.calculation) for one in page}) > 1
            told |= {one.question.prompt.key: one.question for one in page}
    assert set(told) == {f"story.{story.id}" for story in STORIES}
    for question, language in product(told.values(), languages()):
        sentence = words_in(language).of(answer_sentence(question.prompt, "?"))
        assert sentence.count("?") == 1


def test_each_level_has_its_forms_and_larger_numbers_than_the_one_before():
    shapes, largest = {}, []
    for name, level in levels().items():
        stream = Stream(name)
        made = [topic.make(level, stream) for topic in problem_topics(level) for _ in range(80)]
        assert all(one.answer > 1 for one in made)
        assert all(parse_calculation(one.equation()) == one for one in made)
        shapes[name] = set(map(shape_of, made))
        largest.append(max(max(one.terms) for one in made))
    assert shapes["ce2"] == shapes["cm"] == set(Shape)
    assert set(Shape) - shapes["ce1"] == {Shape.FULL_GROUPS, Shape.LEFT_OVER}
    assert largest == sorted(set(largest))


def test_no_round_tells_a_story_twice():
    for level, seed in product(levels().values(), range(4)):
        for topic in problem_topics(level):
            planned = plan_round(Learner(), level, level.switches, topic, 0, Stream(seed))
            state = new_round(planned, level.switches, topic.id)
            told = {one.prompt.key for one in (state.asking.question, *state.waiting)}
            assert len(told) == topic.round_length == 6


def test_a_round_that_was_open_before_the_new_stories_keeps_its_own():
    player = Player("p", "Léa", frozenset())
    setup = Setup(Mode.PRACTICE, RULES, (player,), topic="parts_problems", drills=(add(7, 5),))
    stored = setup_to_table(setup)
    assert begin(setup_from_table(stored)) == begin(setup) != begin(replace(setup, edition=1))
    del stored["edition"]
    assert begin(setup_from_table(stored)).asking.question.prompt.key == "story.sum_a"


def test_taking_twice_is_always_asked_as_a_problem():
    assert new_round([subtract(50, 14, 8)], frozenset()).asking.question.kind is Kind.PROBLEM
    assert parse_calculation("50 - 8 - 8 - 8 = ?").answer == 26
    assert parse_calculation("50 - 8 - 7 - 6") is parse_calculation("10 - 8 - 7") is None
