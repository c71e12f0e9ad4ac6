import re
from itertools import pairwise

import pytest

from exercises.messages import say
from exercises.play.moves import Answer
from exercises.play.practice import new_round, play
from exercises.questions.asking import Asking
from exercises.questions.calculations import (
    add,
    complete,
    find_factor,
    multiply,
    parse_calculation,
    subtract,
)
from exercises.questions.drawings import Groups, Hops
from exercises.questions.question import Form, Kind, Question, box_question
from exercises.randomness import Stream
from exercises.topics.catalogue import TOPICS, topics_asked, topics_at, topics_of, way_of
from exercises.topics.topic import Nature
from exercises.topics.wording import topic_question
from exercises.tutor.diagnosis import diagnose
from exercises.tutor.hints import nudge
from exercises.tutor.pictures import picture
from exercises.tutor.solutions import solution
from trainer_app.content import levels, shipped_rules
from trainer_app.language.speech import spoken
from trainer_app.language.translation import languages, words_in
from trainer_app.pupil.play.question_view import question_view


def ids(topics):
    return [topic.id for topic in topics]


def test_each_topic_has_a_number_of_its_own_that_a_code_can_hold():
    numbers = {topic.number for topic in TOPICS.values()}
    assert len(numbers) == len(TOPICS)
    assert max(numbers) < 64


@pytest.mark.parametrize(
    ("name", "largest"), [("cp", 100), ("ce1", 1000), ("ce2", 10_000), ("cm", 999_999)]
)
def test_a_topics_questions_count_toward_it_and_keep_to_the_years_numbers(name, largest):
    level = levels()[name]
    for topic in topics_at(level, level.switches)[1:]:
        made = topic.make_several(60, level, Stream(name))
        assert all(one != following for one, following in pairwise(made))
        for one in made:
            assert topic in topics_asked(topic_question(one, level.switches, topic.id)), one
            assert 0 <= one.answer <= largest
            assert max(one.terms) <= largest, one
            assert parse_calculation(one.equation()) == one


def test_a_child_who_has_not_met_the_times_sign_never_sees_it():
    level = levels()["cp"]
    for topic in topics_at(level, level.switches):
        for one in topic.make_several(40, level, Stream(0)):
            question = topic_question(one, level.switches, topic.id)
            shown = one.equation() if question.form is Form.WRITTEN else ""
            assert "×" not in str([shown, picture(question, None), solution(question)]), one


def test_a_subtotal_of_46_and_9_is_taught_and_counted_as_adding_9():
    subtotal = Question(Kind.UPPER_TOTAL, add(9, 46), say("prompt.upper_total"))
    assert ids(topics_asked(subtotal)) == ["add_9", "add_across_ten", "mental_sums"]
    assert nudge(subtotal, None) == say("way.add_round", number=9, round=10)
    assert picture(subtotal, None)[0] == Hops(["46", "56", "?"], ["+10", "−1"], [0, 2, 1])
    assert solution(subtotal) == ["46 + 10 = 56", "56 − 1 = 55"]


def test_four_sixes_are_a_double_doubled():
    sixes = shipped_rules()["yams"].box("sixes")
    question = box_question(sixes, (6, 6, 2, 6, 6), levels()["ce1"].switches)
    assert picture(question, None)[0] == Groups([[6, 6], [6, 6]], ["12", "12"])


def test_the_help_prefers_the_topic_being_practised():
    def first_line(topic):
        return solution(topic_question(add(46, 8), frozenset(), topic))[0]

    assert (first_line("add_8"), first_line("add_across_ten")) == ("46 + 10 = 56", "46 + 4 = 50")


def test_columns_and_problems_count_toward_no_mental_procedure():
    assert ids(topics_of(add(46, 19), in_columns=True)) == ["column_addition"]
    assert ids(topics_of(multiply(6, 4), is_problem=True)) == ["groups_problems"]


@pytest.mark.parametrize("name", ["multiples_of_25", "products_of_60"])
def test_the_facts_of_25_and_of_60_always_get_their_own_help(name):
    level, topic = levels()["ce2"], TOPICS[name]
    for one in topic.make_several(40, level, Stream(0)):
        way = topic.way(one)
        assert way, one
        assert way_of(topic_question(one, level.switches, name)) == way


def test_50_and_25_are_three_pieces_of_25():
    question = topic_question(add(50, 25), frozenset(), "multiples_of_25")
    assert picture(question, None)[0].rows == [["?"], ["50", "25"], ["25", "25", "25"]]
    assert solution(question) == ["25 + 25 + 25 = 75", "50 + 25 = 75"]


@pytest.mark.parametrize(
    ("topic", "calculation", "typed", "mistake", "said"),
    [
        ("comparison", subtract(52, 38), 90, "added_for_more", "added_for_more"),
        ("comparison", subtract(52, 37), 89, "added_instead", "wrong_operation"),
        ("comparison", subtract(52, 38), 52, "number_from_the_story", "number_from_the_story"),
        ("parts", complete(12, 30), 42, "added_instead", "wrong_operation"),
        ("parts", complete(12, 30), 30, "gave_the_whole", "number_from_the_story"),
        ("groups", multiply(4, 3), 7, "added_instead", "wrong_operation"),
        ("two_step", add(23, 6, 6, 6), 18, "step_left_out", "step_left_out"),
    ],
)
def test_a_misread_problem_is_named_and_nudged(topic, calculation, typed, mistake, said):
    question = topic_question(calculation, frozenset(), f"{topic}_problems")
    assert (diagnose(question, typed), nudge(question, typed).key) == (mistake, f"nudge.{said}")


@pytest.mark.parametrize("language", languages())
def test_a_problem_is_read_aloud_whole_and_its_calculation_is_not(language):
    level, words, told = levels()["ce2"], words_in(language), set()
    for topic in (one for one in TOPICS.values() if one.nature is Nature.PROBLEMS):
        for one in topic.make_several(30, level, Stream(0)):
            question = topic_question(one, level.switches, topic.id)
            view = question_view(Asking(question), words)
            assert view["speech"] == spoken(view["prompt"], words)
            assert not re.search("[0-9]", view["speech"])
            assert not view["hasPoints"]
            told.add(question.prompt.key)
    assert len(told) > 30


def test_a_missed_half_comes_back_in_the_same_words():
    state = new_round([find_factor(2, 46), find_factor(2, 24)], frozenset(), "halving")
    for typed in (26, 23, 12):
        state, _ = play(state, Answer(typed))
    assert state.asking.question.prompt == say("in_words.half", whole=46)


def test_the_command_lists_a_levels_topics_and_each_level_keeps_the_earlier_ones(yams):
    cp, ce1, ce2, every = (
        {topic["id"] for topic in yams.json("topics", *options)["topics"]}
        for options in (["--level", "cp"], ["--level", "ce1"], ["--level", "ce2"], [])
    )
    assert cp < ce1 < ce2 < every == set(TOPICS)
    assert "add_9" in cp
    assert "subtract_9" in ce1 - cp
