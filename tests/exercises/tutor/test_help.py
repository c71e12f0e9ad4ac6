import re

import pytest

from exercises.play.moves import Answer, Choose, Help
from exercises.play.players import Player
from exercises.play.quiz_game import new_quiz_game
from exercises.play.replaying import replay_move
from exercises.questions.asking import Asking, HelpStep, answer, more_help
from exercises.questions.calculations import Operation, add, multiply, parse_calculation, subtract
from exercises.questions.drawings import Blocks, Groups, NumberLine
from exercises.questions.question import Form, box_question, drill_question
from exercises.randomness import Stream
from exercises.topics.catalogue import TOPICS
from exercises.topics.wording import topic_question
from exercises.tutor.diagnosis import MISTAKES, diagnose, predicted_answers
from exercises.tutor.drills import plan_round
from exercises.tutor.learner import Learner
from exercises.tutor.pictures import picture
from exercises.yams.game import Roll
from exercises.yams.rule_file import parse_rules
from exercises.yams.rule_texts import box_needs
from tests.exercises.playing import choosing, questions_of_a_game, quiz_at
from tests.exercises.tutor.test_written_help import IN_WRITING
from trainer_app.content import levels, shipped_rules
from trainer_app.language.speech import spoken
from trainer_app.language.translation import languages, words_in
from trainer_app.pupil.play.question_view import question_view

IN_A_CALCULATION = [
    ("6x4", 18, "table_neighbour"),
    ("4×3", 7, "added_instead"),
    ("4 * 3", 3, "count_or_face"),
    ("5+5+5+2+6", 21, "die_left_out"),
    ("5+5+5+2+6", 25, "die_counted_twice"),
    ("5+5+5+2+6", 15, "matching_only"),
    ("27+15", 32, "forgot_carry"),
    ("58+35+99", 72 + 100, "forgot_carry"),
    ("27+15", 312, "carry_written"),
    ("27+5", 77, "misaligned"),
    ("63-48", 25, "smaller_from_larger"),
    ("63-48", 111, "added_instead"),
    ("7×3", 12, "digits_swapped"),
    ("8+7", 14, "off_by_one"),
    ("21+13", 44, "off_by_ten"),
    ("8×9", 6012, "written_as_said"),
    ("9×10", 42010, "written_as_said"),
    ("46+9", 57, "adjusted_wrong_way"),
    ("46-9", 35, "adjusted_wrong_way"),
    ("46+18", 66, "forgot_to_adjust"),
    ("34+20", 36, "wrong_place"),
    ("34+20", 14, "wrong_operation"),
    ("40×3", 1200, "zeros_miscounted"),
    ("13×6", 63, "part_left_as_is"),
    ("16×4", 32, "doubling_missed"),
    ("46+?=50", 50, "gave_the_whole"),
    ("10-6", 6, "number_given_back"),
    ("3+4", 4, "number_given_back"),
    ("7+?=10", 7, "number_given_back"),
    ("19-17", 12, "tens_left_standing"),
    ("57-23", 54, "tens_left_standing"),
    ("6×?=84", 4, "ten_times_left_out"),
    ("54/6", 6, "divisor_given_back"),
    ("24/6", 18, "divisor_taken_away"),
    ("27=6×4+?", 9, "group_left_in_remainder"),
    ("44=6×7+?", 7, "quotient_remainder_swapped"),
    ("32=6×5+?", 4, "counted_to_next_multiple"),
    ("300000+4000+50", 345, "zeros_left_out"),
    ("45300+2000", 45500, "wrong_rank"),
    ("64000+?=100000", 46000, "ten_too_many"),
    ("46×5", 460, "halving_missed"),
    ("8×8", 54, "unexplained"),
    ("13×6", 88, "off_by_ten"),
    ("4×3", 500, "unexplained"),
    ("4×3", 12, None),
]
IN_A_BOX = [
    ("yams fours 54446", 23, "summed_all_dice"),
    ("yams full_house 55512", 25, "figure_not_there"),
    ("yams three_of_a_kind 55412", 17, "figure_not_there"),
    ("yams three_of_a_kind 55512", 0, "figure_missed"),
    ("yams full_house 55522", 19, "summed_fixed_box"),
    ("yam full_house 55522", 19, "forgot_extra_points"),
    ("yams full_house 55522", 24, "unexplained"),
]


@pytest.mark.parametrize(("text", "typed", "mistake"), IN_A_CALCULATION)
def test_the_command_names_a_mistake(yams, text, typed, mistake):
    expected = parse_calculation(text).answer
    assert yams.json("diagnose", text, typed) == {"expected": expected, "error": mistake}


@pytest.mark.parametrize(
    ("question", "typed"), [("5/0", 2), ("3-5", 2), ("4×", 2), ("1 2+3", 2), ("4×3", "x")]
)
def test_the_command_refuses_what_is_no_calculation(yams, question, typed):
    assert "“" in yams.error("diagnose", question, typed)


@pytest.mark.parametrize(("hand", "typed", "mistake"), IN_A_BOX)
def test_a_mistake_about_a_box_is_named(hand, typed, mistake):
    rules, box, dice = hand.split()
    box = shipped_rules()[rules].box(box)
    assert (
        diagnose(box_question(box, tuple(map(int, dice)), levels()["ce1"].switches), typed)
        == mistake
    )


def test_every_rule_has_an_example():
    story = topic_question(add(23, 6, 6, 6), frozenset(), "two_step_problems")
    named = {diagnose(story, 29), *(case[2] for case in IN_A_CALCULATION + IN_A_BOX)}
    comparison = topic_question(subtract(52, 38), frozenset(), "comparison_problems")
    named |= {diagnose(comparison, typed) for typed in (90, 52)}
    named |= {case[2] for case in IN_WRITING}
    assert {name for name, _ in MISTAKES} <= named


def test_pictures_are_made_of_the_childs_own_numbers():
    def drawn(calculation, form=Form.WRITTEN):
        return picture(drill_question(calculation, form), None)[0]

    assert drawn(multiply(4, 3)) == Groups([[4], [4], [4]], ["4", "8", "?"])
    assert drawn(add(5, 5, 4, 2, 6)) == Groups([[6, 4], [5, 5], [2]], ["10", "10", ""])
    assert drawn(subtract(63, 48)) == NumberLine([48, 50, 60, 63], ["+2", "+10", "+3"])
    assert drawn(add(27, 15), Form.COLUMNS) == Blocks([[7, 5], [2, 1]])


HOUSE = parse_rules(
    """faces = [1, 2, 3]
    bonus = { threshold = 6, points = 30, plus_excess = true }
    box = [
      { id = "threes", figure = "face", face = 3 },
      { id = "chance", figure = "any", points = 17 },
      { id = "three_of_a_kind", figure = "alike", size = 3, count = "matching" },
      { id = "four_of_a_kind", figure = "alike", size = 4, count = "figure", points = 30 },
      { id = "straight", figure = "exactly", dice = [1, 1, 2, 3, 3], points = 15 },
    ]""",
    "house",
    "house",
)


def many_questions():
    for name, level in levels().items():
        for rules in shipped_rules():
            yield from questions_of_a_game(quiz_at(name, rules), name + rules)
        yield from questions_of_a_game(
            new_quiz_game(HOUSE, [Player("p", name, level.switches)]), name
        )
        for topic in TOPICS.values():
            drills = plan_round(Learner(), level, level.switches, topic, 0, Stream(name))
            yield from (topic_question(one, level.switches, topic.id) for one in drills)


def numbers_in(*texts):
    joined = (re.sub(r"(?<=\d)[,\u202f](?=\d{3})", "", text or "") for text in texts)
    return {int(number) for text in joined for number in re.findall(r"\d+", text)}


@pytest.mark.parametrize("language", languages())
@pytest.mark.sweep
def test_only_the_last_step_holds_the_answer_and_every_step_can_be_spoken(language):
    words = words_in(language)
    for question in many_questions():
        # A hint may repeat what names the box or the table: "the 4s", "3 dice alike", 4 × ? = 16.
        named = (
            numbers_in(words.of(box_needs(question.box))) if question.hangs_on_a_figure else set()
        )
        if question.box and question.box.is_upper:
            named = {question.box.face}
        if question.calculation.operation is Operation.FACTOR:
            named = {question.calculation.terms[0]}
        # Counting by the divisor may pass the quotient: 2, 4, 6, 8 … for 16 ÷ 2.
        if question.calculation.operation is Operation.QUOTIENT and question.answer <= 10:
            dividend, divisor = question.calculation.terms
            named = set(range(divisor, dividend + 1, divisor))
        for typed in [None, question.answer + 77, *list(predicted_answers(question))[:4]]:
            for step in (HelpStep.NUDGE, HelpStep.PICTURE, HelpStep.SOLUTION):
                view = question_view(Asking(question, 1, step, typed), words)
                shown, drawing = view["help"], view["help"].get("drawing", {})
                if step is HelpStep.SOLUTION:
                    assert question.answer in numbers_in(shown["text"]), shown
                    assert question.answer in numbers_in(shown["solution"][-1]), shown
                else:
                    labels = [*drawing.get("labels", []), *drawing.get("jumps", [])]
                    assert question.answer not in numbers_in(shown["text"], *labels) - named, shown
                    assert set(shown) <= {"text", "speech", "drawing"}
                assert not re.search("[0-9×+−=]", view["speech"] + shown["speech"])


def test_a_product_is_spoken_as_its_picture_shows_it():
    asked, each = multiply(4, 3).equation(), map(words_in, ("fr", "de", "en"))
    assert [spoken(words.of(asked), words) for words in each] == [
        "quatre fois trois égale combien",
        "drei mal vier gleich wie viel",
        "four times three equals what",
    ]


def test_after_the_help_button_each_wrong_answer_takes_one_more_step():
    asking, steps = more_help(Asking(drill_question(add(8, 7)))), []
    for _ in range(3):
        asking, _ = answer(asking, 99)
        steps.append(asking.help)
    assert steps == [HelpStep.PICTURE, HelpStep.SOLUTION, HelpStep.SOLUTION]


def test_a_journal_from_when_a_wrong_answer_could_stay_on_the_picture_still_replays():
    quiz = choosing(quiz_at("ce1"), "44412", "fours")
    moves = [(Help(), None), (Help(), None), (Answer(9), 12), (Help(), None), (Answer(12), 12)]
    moves += [(Roll((5, 5, 1, 2, 3)), None), (Choose("fives"), None), (Answer(10), 10)]
    moves += [(Answer(22), 22), (Roll((6, 6, 1, 2, 3)), None)]
    for move, expected in moves:
        quiz, _ = replay_move(quiz, move, expected)
    assert (quiz.sheet.written, quiz.game.dice) == ({"fours": 12, "fives": 10}, (6, 6, 1, 2, 3))


def test_few_numbers_typed_at_random_get_a_cause():
    """Before the two mistakes of young children were named, these got 5.19 in 101."""
    questions = [
        one for seed in range(10) for one in questions_of_a_game(quiz_at("ce1"), str(seed))
    ]
    named = [
        typed for one in questions for typed in predicted_answers(one, MISTAKES) if typed <= 100
    ]
    assert len(named) / len(questions) <= 5.19


def test_at_cp_a_question_in_words_has_a_picture_of_its_numbers_and_not_of_its_answer():
    level, drawn = levels()["cp"], set()
    for topic in TOPICS.values():
        for calculation in topic.make_several(20, level, Stream(topic.id)):
            question = topic_question(calculation, level.switches, topic.id)
            view = question_view(Asking(question), words_in("fr"))
            if not (view["equation"] or view["grid"] or question.dice):
                labels = [label for row in view["drawing"]["rows"] for label in row]
                assert numbers_in(*labels) <= set(calculation.terms)
                assert {"?", "…"} & set(labels)
                drawn.add(topic.id)
    assert drawn >= {"halving", "doubles_halves", "parts_problems", "groups_problems"}
