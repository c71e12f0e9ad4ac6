"""Every word and picture of help, checked against its claim in `claims.py`."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from exercises.messages import Message
from exercises.play.moves import Answer, Choose
from exercises.play.players import Player
from exercises.play.practice import practice_question
from exercises.play.quiz_game import new_quiz_game
from exercises.play.simulated import next_move
from exercises.questions.calculations import (
    Operation,
    add,
    complete,
    divide,
    find_factor,
    multiply,
    parse_calculation,
    remainder_of,
    subtract,
)
from exercises.questions.follow_ups import bonus_question
from exercises.questions.levels import Switch
from exercises.questions.pace import MOST_EASE, Pace
from exercises.questions.question import (
    asked_again,
    drill_question,
    is_repeat,
    other_ways,
    turn_questions,
)
from exercises.questions.robot_checks import robot_questions
from exercises.randomness import Stream
from exercises.topics.catalogue import topics_at
from exercises.topics.topic import Nature
from exercises.topics.wording import topic_question, topic_questions
from exercises.tutor import diagnosis
from exercises.tutor.diagnosis import MISTAKES, predicted_answers
from exercises.tutor.hints import nudge
from exercises.tutor.pictures import picture
from exercises.tutor.solutions import invitation, solution
from exercises.yams.rules import Box, Figure
from exercises.yams.scoring import all_hands
from tests.exercises.play.operation_games import asked_in_games
from tests.exercises.playing import after, choosing, quiz_at, turn
from tests.exercises.tutor import claims, division_claims, topic_claims, written_claims
from tests.exercises.tutor.claims import FOLLOW_UPS
from tests.exercises.tutor.operation_claims import OPERATIONS
from tests.exercises.tutor.test_help import HOUSE
from trainer_app.content import levels, shipped_rules
from trainer_app.language.translation import words_in

NUDGES = claims.NUDGES | division_claims.NUDGES | topic_claims.NUDGES | written_claims.NUDGES
CAPTIONS = (
    claims.CAPTIONS | division_claims.CAPTIONS | topic_claims.CAPTIONS | written_claims.CAPTIONS
)
SOLUTIONS = claims.SOLUTIONS | topic_claims.SOLUTIONS | written_claims.SOLUTIONS
PROMPTS = claims.PROMPTS | division_claims.PROMPTS | topic_claims.PROMPTS | written_claims.PROMPTS
RULES = [*shipped_rules().values(), HOUSE]
FREE_POINTS = Box("gift", Figure.ANY, points=10)
# A teacher can set each switch apart. These three change how a box is asked.
SWITCHES = [
    frozenset(switch for switch in chosen if switch)
    for chosen in product(
        *((None, switch) for switch in (Switch.STEP_SUMS, Switch.TIMES_SIGN, Switch.DICE_ONLY))
    )
]


def about_boxes():
    boxes = {(box, rules.faces) for rules in RULES for box in rules.boxes}
    for box, faces in {*boxes, (FREE_POINTS, HOUSE.faces)}:
        for hand in all_hands(faces):
            dice = tuple(Stream(str(hand)).shuffled(hand))
            near = (0, 5, sum(dice) - 1, sum(dice), sum(dice) + 1, 30)
            rivals = (None, *near) if box.figure in (Figure.HIGH, Figure.LOW) else (None,)
            turns = []
            for rival, switches in product(rivals, SWITCHES):
                if (questions := turn_questions(box, dice, switches, rival)) not in turns:
                    turns.append(questions)
            for questions in turns:
                yield from questions
                if len(questions) == 1 and questions[0].calculation.operation is not Operation.RULE:
                    # Each way is taken only if the one before it would repeat the question.
                    as_a_sum, from_the_dice = other_ways(questions[0])
                    yield as_a_sum
                    if is_repeat(as_a_sum, questions[0]):
                        yield from_the_dice
                yield from robot_questions(questions, box, questions[-1].answer + 1)


def about_bonuses():
    for bonus in {rules.bonus for rules in RULES} - {None}:
        yield from (bonus_question(bonus, upper) for upper in range(2 * bonus.threshold))


def drills():
    calculations = [add(*dice) for dice in combinations_with_replacement(range(1, 11), 3)]
    for one, other in product(range(1, 11), repeat=2):
        calculations += [add(one, other), multiply(one, other)]
        calculations += [complete(one, one + other), find_factor(one, one * other)]
    stream = Stream("drills")
    for level in levels().values():
        for whole in level.complements_to:
            for part in range(1, whole):
                calculations += [complete(part, whole), subtract(whole, part)]
        for _ in range(200):
            calculations += [
                add(*(stream.between(1, level.largest_die) for _ in range(level.dice_in_a_sum))),
                add(*(stream.between(11, level.largest_term) for _ in range(2))),
            ]
    for calculation, switches in product(calculations, (frozenset(), frozenset(Switch))):
        yield practice_question(calculation, switches)


def on_topics():
    for level in levels().values():
        for topic in topics_at(level, level.switches):
            stream = Stream(topic.id)
            for calculation in {topic.make(level, stream) for _ in range(120)}:
                yield topic_question(calculation, level.switches, topic.id)
            if topic.nature is Nature.PROBLEMS:
                old = topic.make_several(20, replace(level, edition=1), stream)
                yield from topic_questions(old, level.switches, topic.id, edition=1)


def in_the_head():
    """Divisions beyond the tables, which a game may ask."""
    for dividend, divisor in product((1, 5, 72, 347, 350, 352, 2100), (1, 3, 7, 10, 25, 100)):
        yield from map(drill_question, (divide(dividend, divisor), remainder_of(dividend, divisor)))


@cache
def follow_ups():
    """Each with its sheet and target, from games where every third box is chosen at random."""
    found = []
    for rules, (name, level), seed in product(RULES, levels().items(), range(12)):
        pace = Pace(level.number, MOST_EASE, is_slow=seed % 4 == 1) if seed % 2 else None
        needs = (multiply(7, 8), add(6, 7)) if seed == 3 else ()
        quiz = new_quiz_game(rules, [Player("p", name, level.switches, None, pace, needs)], 120)
        stream = Stream(f"{name}{seed}")
        while not quiz.is_over:
            move = next_move(quiz, f"{name}{seed}")
            if quiz.asking and not quiz.chosen:
                found.append((quiz.asking.question, quiz.sheet, quiz.target))
            elif isinstance(move, Choose) and stream.between(1, 3) == 1:
                move = Choose(stream.choice(quiz.sheet.empty_boxes).id)
            quiz = after(quiz, move)
    return found


@cache
def every_question():
    first = [*about_boxes(), *about_bonuses(), *drills(), *(found[0] for found in follow_ups())]
    first += [question for question, _ in asked_in_games() if question.prompt.key in OPERATIONS]
    repeats = [
        asked_again(question)
        for question in {(one.calculation, one.form): one for one in first}.values()
        if question.calculation.operation is not Operation.RULE
        and 0 not in question.calculation.terms
    ]
    return [*first, *repeats, *in_the_head(), *on_topics(), *written_claims.hard_cases()]


@cache
def every_position():
    """Help does not read a question's prompt, so one of each is enough."""
    found = {
        (q.calculation, q.form, q.dice, q.lit, q.box, q.bonus, q.given, q.topic, q.ten_to_both): q
        for q in every_question()
    }
    return list(found.values())


def keys_in(*groups):
    return {key for key in words_in("fr").templates if key.partition(".")[0] in groups}


@pytest.mark.sweep
def test_every_nudge_is_true_whatever_was_typed(monkeypatch):
    said = set()
    for question in every_position():
        # Predicted once for the question, and not again for each typed number.
        predicted = predicted_answers(question, MISTAKES)
        monkeypatch.setattr(diagnosis, "predicted_answers", lambda *_, known=predicted: known)
        backwards = int(str(question.answer)[::-1])
        for typed in {
            None,
            0,
            777,
            backwards,
            *predicted,
            *written_claims.one_digit_off(question),
        } - {question.answer}:
            message = nudge(question, typed)
            assert NUDGES[message.key](question, typed, **message.values), (
                message,
                typed,
                question,
            )
            said.add(message.key)
    assert said == keys_in("nudge", "hint", "approach", "way") - set(SOLUTIONS)


def test_every_picture_shows_what_its_caption_says_and_leads_to_the_answer():
    said = set()
    for question, typed in product(every_position(), (None, 0)):
        drawing, caption = picture(question, typed)
        kind, claim = CAPTIONS[caption.key]
        assert isinstance(drawing, kind), (drawing, question)
        assert claim(question, drawing, **caption.values), (drawing, caption, question)
        said.add(caption.key)
    assert said >= keys_in("caption", "drawn")


@cache
def is_right(line):
    left, equals, right = line.partition(" = ")
    if equals and left.isdigit():
        divisor, quotient, rest = map(int, re.split(" [×+] ", right))
        return divmod(int(left), divisor) == (quotient, rest)
    if equals:
        return parse_calculation(left).answer == int(right)
    table = [int(number) for number in line.split(", ")]
    return table == [table[0] * times for times in range(1, len(table) + 1)]


def test_every_line_of_every_solution_is_true():
    said = set()
    for question in every_position():
        for line in (*solution(question), invitation(question)):
            if isinstance(line, Message):
                assert SOLUTIONS[line.key](question, **line.values), (line, question)
                working = line.values.get("working", "0")
                assert isinstance(working, Message) or is_right(working), line
                said.add(line.key)
            else:
                assert is_right(line), question
    assert said == keys_in("solution") | set(topic_claims.SOLUTIONS)


def test_every_prompt_asks_for_the_number_that_is_expected():
    said = set()
    for question in every_question():
        if (prompt := question.prompt).key not in FOLLOW_UPS and prompt.key not in OPERATIONS:
            assert PROMPTS[prompt.key](question, **prompt.values), question
            said.add(prompt.key)
    for question, sheet, target in follow_ups():
        if claim := FOLLOW_UPS.get((prompt := question.prompt).key):
            assert claim(question, sheet, target, **prompt.values), (question, sheet)
            said.add(prompt.key)
    for question, quiz in asked_in_games():
        if claim := OPERATIONS.get((prompt := question.prompt).key):
            assert claim(question, quiz, **prompt.values), (question, quiz.sheet)
            said.add(prompt.key)
    assert said == keys_in("prompt", "ask", "in_words", "story")


def test_a_missing_factor_is_not_asked_again_after_a_zero():
    quiz, _ = turn(quiz_at("cm"), "66666", "sixes")
    quiz, first = turn(quiz, "55555", "fives")
    quiz, second = turn(quiz, "22346", "ones")
    assert (first[-1], [text for text in second if "× ?" in text]) == ("4 × ? = 8", [])


def test_a_product_with_no_dice_does_not_come_back():
    quiz = after(choosing(quiz_at("ce1"), "23456", "ones"), *map(Answer, (7, 7, 7, 0)))
    assert quiz.seat.to_ask_again == ()
