"""The question that asks a topic's calculation: with dice, in columns, or in words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from exercises.messages import Message, say
from exercises.questions.calculations import Calculation, Operation
from exercises.questions.levels import EDITION, FIRST_EDITION, Switch, Switches
from exercises.questions.question import Form, Kind, Question, drill_question, written_question
from exercises.questions.skills import LARGEST_FACT, WRITTEN, Skill
from exercises.topics.catalogue import MIXED, TOPICS, needs_paper
from exercises.topics.stories import tell, tell_as_first_edition
from exercises.topics.syllabus import is_half
from exercises.topics.topic import Nature, operands, telling
from exercises.topics.ways import half_bars, problem_bars


def topic_questions(
    calculations: Iterable[Calculation], switches: Switches, topic: str, edition: int = EDITION
) -> list[Question]:
    """A round's or a page's questions, whose stories differ as much as they can."""
    asked: list[Question] = []
    for calculation in calculations:
        told = [one.prompt for one in asked]
        question = topic_question(calculation, switches, topic, told)
        if question.kind is Kind.PROBLEM and edition == FIRST_EDITION:
            question = replace(question, prompt=tell_as_first_edition(calculation))
        asked.append(question)
    return asked


def topic_question(
    calculation: Calculation, switches: Switches, topic: str = MIXED, told: Sequence[Message] = ()
) -> Question:
    """An id that is no topic's is taken for mixed practice."""
    chosen = TOPICS.get(topic, TOPICS[MIXED])
    takes_twice = calculation.operation is Operation.DIFFERENCE and len(calculation.terms) > 2
    if chosen.nature is Nature.PROBLEMS or takes_twice:
        question = Question(Kind.PROBLEM, calculation, tell(calculation, told), Form.HIDDEN)
    elif topic in WRITTEN.values() or (chosen.id == MIXED and _is_written(calculation, switches)):
        question = written_question(calculation, switches)
    elif is_half(calculation) and not _is_in_a_table(calculation, switches, chosen.id):
        prompt = say("in_words.half", whole=calculation.terms[1])
        form = Form.WRITTEN if Switch.TIMES_SIGN in switches else Form.HIDDEN
        question = Question(Kind.DRILL, calculation, prompt, form)
    elif _is_a_remainder_in_words(calculation, switches):
        dividend, divisor = calculation.terms
        prompt = say("in_words.remainder", dividend=dividend, divisor=divisor)
        question = Question(Kind.DRILL, calculation, prompt, Form.HIDDEN)
    elif calculation.operation is Operation.DIFFERENCE and not chosen.skills:
        # These take away, where a game asks for a gap.
        question = Question(Kind.DRILL, calculation, say("in_words.take_away"))
    else:
        question = _with_its_dice(calculation, switches)
    if _is_a_beginner(switches) and question.form is Form.HIDDEN and not question.dice:
        draw = problem_bars if question.kind is Kind.PROBLEM else half_bars
        question = replace(question, drawing=draw(calculation))
    return replace(question, topic=chosen.id)


def _is_a_beginner(switches: Switches) -> bool:
    return Switch.STEP_SUMS in switches or Switch.TIMES_SIGN not in switches


def _is_a_remainder_in_words(calculation: Calculation, switches: Switches) -> bool:
    """The equation shows the quotient, so every other remainder is asked without it."""
    is_remainder = calculation.operation is Operation.REMAINDER
    return is_remainder and telling(calculation) == "a" and not _is_a_beginner(switches)


def _is_written(calculation: Calculation, switches: Switches) -> bool:
    is_taught = TOPICS[WRITTEN.get(calculation.operation, Skill.COLUMN_ADDITION)].needs in switches
    return is_taught and (_has_a_carry(calculation) or needs_paper(calculation))


def _has_a_carry(calculation: Calculation) -> bool:
    larger, smaller = operands(calculation, Operation.SUM)
    return smaller > LARGEST_FACT and larger % 10 + smaller % 10 >= 10


def _is_in_a_table(half: Calculation, switches: Switches, topic: str) -> bool:
    if topic == MIXED:
        return Switch.TIMES_SIGN in switches and half.answer <= LARGEST_FACT
    return bool(TOPICS[topic].skills)


def _with_its_dice(calculation: Calculation, switches: Switches) -> Question:
    operation, numbers = calculation
    if operation not in (Operation.SUM, Operation.PRODUCT) or max(numbers) > LARGEST_FACT:
        return drill_question(calculation)
    dice = numbers if operation is Operation.SUM else (numbers[0],) * numbers[1]
    is_hidden = Switch.DICE_ONLY in switches and len(numbers) > 2
    return drill_question(calculation, Form.HIDDEN if is_hidden else Form.WRITTEN, dice)
