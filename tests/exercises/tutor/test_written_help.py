import pytest

from exercises.play.duration import CALCULATION
from exercises.play.moves import Answer
from exercises.play.practice import new_round, play, practice_question
from exercises.questions.asking import Asking, HelpStep
from exercises.questions.calculations import (
    Operation,
    divide,
    multiply,
    parse_calculation,
    subtract,
)
from exercises.questions.drawings import Crossed, NumberLine
from exercises.questions.levels import Switch
from exercises.questions.question import Form, asked_again, first_wrong_place, written_question
from exercises.randomness import Stream
from exercises.topics.catalogue import TOPICS, topics_at
from exercises.topics.wording import topic_question
from exercises.topics.written import WRITTEN_TOPICS
from exercises.tutor.diagnosis import diagnose
from exercises.tutor.drills import plan_round
from exercises.tutor.hints import nudge
from exercises.tutor.learner import Learner
from exercises.tutor.pictures import picture
from tests.exercises.tutor.written_claims import crosses_a_zero, product_carries, some_borrow
from trainer_app.content import levels
from trainer_app.language.translation import words_in
from trainer_app.pupil.play.question_view import question_view

TEN_TO_BOTH = frozenset({Switch.TEN_TO_BOTH})
IN_WRITING = [
    ("352-127", 235, "smaller_from_larger"),
    ("354-128", 236, "forgot_borrow"),
    ("354-128", 126, "needless_borrow"),
    ("354-128", 230, "zero_for_too_small"),
    ("354-128", 482, "added_instead"),
    ("503-128", 385, "borrow_across_zero"),
    ("503-128", 475, "borrow_across_zero"),
    ("47×26", 376, "row_not_shifted"),
    ("47×26", 282, "row_left_out"),
    ("47×6", 242, "forgot_product_carry"),
    ("47×6", 2442, "product_carry_written"),
    ("47×6", 482, "carry_added_first"),
    ("47×6", 235, "unexplained"),
    ("816/4", 24, "quotient_zero_missing"),
    ("75/3", 21, "remainder_not_passed_on"),
    ("75/3", 24, "remainder_over_divisor"),
    ("75/3", 115, "remainder_over_divisor"),
    ("756/3", 25, "division_unfinished"),
]


def written(text, switches=frozenset()):
    return written_question(parse_calculation(text), switches)


def solved_in(language, question):
    view = question_view(Asking(question, 3, HelpStep.SOLUTION), words_in(language))
    return [" ".join(line.split()) for line in view["help"]["solution"]]


def drawn(topic, level):
    made = TOPICS[topic].make_several(80, levels()[level], Stream(topic))
    return [written_question(one, frozenset()) for one in made]


@pytest.mark.parametrize(("text", "typed", "mistake"), IN_WRITING)
def test_a_mistake_of_a_written_method_is_named(text, typed, mistake):
    assert diagnose(written(text), typed) == mistake


@pytest.mark.parametrize(
    ("text", "typed", "place"),
    [
        ("58+67", 115, 1),
        ("58+67", 25, 2),
        ("503-128", 375, None),
        ("503-128", 486, 0),
        ("503-128", 1375, 3),
        ("816/4", 24, 1),
        ("816/4", 105, 2),
        ("816/4", 2040, 0),
    ],
)
def test_the_first_wrong_place_is_met_in_the_order_of_the_working(text, typed, place):
    assert first_wrong_place(written(text), typed) == place


def test_the_nudge_and_the_picture_are_about_the_first_wrong_column():
    assert words_in("en").of(nudge(written("58+67"), 165)).startswith("Tens:")
    assert picture(written("503-128"), 335)[0] == Crossed(0, 9, 2)
    assert picture(written("503-128", TEN_TO_BOTH), 335)[0] == NumberLine([3, 10], ["?"], 1)


def test_a_solution_follows_the_method_of_subtraction():
    assert solved_in("fr", written("503-128"))[1] == (
        "Dizaines : 0 reçoit 10, donne 1 et devient 9. Alors 9 − 2 = 7."
    )
    assert solved_in("de", written("503-128", TEN_TO_BOTH))[2] == (
        "Hunderter: Mit dem Übertrag wird die 1 zur 2. Von 2 bis 5 ist der Abstand 3."
    )


def test_german_multiplies_from_the_multipliers_first_digit():
    french, german = (solved_in(language, written("47×26")) for language in ("fr", "de"))
    assert [line.split(":")[0] for line in german] == [
        *("Mal 20", "Mal 6", "940 + 282 = 1222", "47 · 26 = 1222")
    ]
    view = question_view(Asking(written("47×26"), 2, HelpStep.PICTURE), words_in("de"))
    assert view["help"]["drawing"]["rows"][1] == ["47 · 20", "47 · 6"]
    assert french[2:] == ["282 + 940 = 1 222", "47 × 26 = 1 222"]


def test_a_subtraction_that_comes_back_keeps_its_method():
    calculations = [subtract(503, 128), subtract(61, 27)]
    state = new_round(calculations, TEN_TO_BOTH, "column_subtraction")
    assert asked_again(state.asking.question).ten_to_both
    for typed in (1, 375, 34):
        state, _ = play(state, Answer(typed))
    assert (state.asking.question.answer, state.asking.question.ten_to_both) == (375, True)


@pytest.mark.parametrize(("level", "lengths"), [("ce1", {2, 3}), ("ce2", {3, 4}), ("cm", {4, 5})])
def test_every_subtraction_borrows_and_some_across_a_zero_from_ce2(level, lengths):
    questions = drawn("column_subtraction", level)
    assert {len(str(one.calculation.terms[0])) for one in questions} == lengths
    assert all(map(some_borrow, questions))
    assert (sum(map(crosses_a_zero, questions)) > 10) == (level != "ce1")


@pytest.mark.parametrize("level", ["ce2", "cm"])
def test_every_product_carries_and_multiplies_by_one_or_two_digits(level):
    questions = drawn("column_multiplication", level)
    assert {len(str(one.calculation.terms[1])) for one in questions} == {1, 2}
    assert all(map(product_carries, questions))


def test_divisions_come_with_and_without_a_remainder_and_a_zero():
    pairs = [divmod(*one.calculation.terms) for one in drawn("short_division", "cm")]
    assert len({("0" in str(quotient), bool(left)) for quotient, left in pairs}) == 4


def small_steps(calculation):
    """A division's digit takes three, and a product's rows must still be added."""
    lengths = [len(str(number)) for number in (*calculation.terms, calculation.answer)]
    if calculation.operation is Operation.PRODUCT:
        return lengths[0] * lengths[1] + lengths[2] * (lengths[1] > 1)
    return 3 * lengths[2] if calculation.operation is Operation.QUOTIENT else 2 * lengths[0]


@pytest.mark.parametrize("topic", WRITTEN_TOPICS, ids=lambda topic: topic.id)
def test_a_round_takes_under_eight_minutes_at_a_childs_usual_speed(topic):
    level = levels()["cm"]
    for seed in range(10):
        planned = plan_round(Learner(), level, level.switches, topic, 0, Stream(seed))
        assert len(planned) == topic.round_length
        assert sum(map(small_steps, planned)) * CALCULATION < 8 * 60


def test_mixed_work_is_written_only_where_the_method_is_taught_and_the_head_will_not_do():
    switches = levels()["cm"].switches
    large = [subtract(503, 128), multiply(47, 26), divide(755, 3)]
    small = [subtract(63, 48), multiply(7, 8), multiply(23, 4), divide(24, 6)]
    for ask in (topic_question, practice_question):
        assert [one for one in large + small if ask(one, switches).form is Form.COLUMNS] == large
    without = switches - {Switch.WRITTEN_DIVISION}
    assert topic_question(divide(755, 3), without).form is not Form.COLUMNS
    assert TOPICS["short_division"] not in topics_at(levels()["cm"], without)
