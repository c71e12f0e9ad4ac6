"""The first step of help: a nudge. It is a question, since a mistake's cause is only likely."""

from exercises.messages import Message, say
from exercises.questions.calculations import Operation
from exercises.questions.question import Form, Kind, Question
from exercises.topics.catalogue import way_of
from exercises.tutor.diagnosis import UNEXPLAINED, diagnose
from exercises.tutor.written_help import written_nudge
from exercises.yams.rule_texts import box_needs
from exercises.yams.rules import Count
from exercises.yams.scoring import counted_places

# A problem shows no calculation for the other nudges to speak of.
_ABOUT_A_STORY = ("wrong_operation", "step_left_out", "added_for_more", "number_from_the_story")
_AS_SAID_OF_A_STORY = {
    "added_instead": "wrong_operation",
    "count_or_face": "number_from_the_story",
    "gave_the_whole": "number_from_the_story",
    "number_given_back": "number_from_the_story",
}
# Their nudges say to count, where a procedure does better.
_MENDED_BY_A_WAY = ("off_by_one", "smaller_from_larger", "table_neighbour")


def nudge(question: Question, typed: int | None) -> Message:
    """The mistake's own nudge where it fits what is on screen, or else a way to start."""
    if question.bonus:
        return say("hint.bonus")
    if question.form is Form.COLUMNS:
        return written_nudge(question, typed)
    if typed is None:
        return _way_to_start(question)
    mistake = diagnose(question, typed) or UNEXPLAINED
    if question.kind is Kind.PROBLEM:
        mistake = _AS_SAID_OF_A_STORY.get(mistake, mistake)
    is_unfit = question.kind is Kind.PROBLEM and mistake not in _ABOUT_A_STORY
    if is_unfit or (mistake in _MENDED_BY_A_WAY and way_of(question)):
        return _way_to_start(question)
    return _about(mistake, question) or _way_to_start(question)


def _about(mistake: str, question: Question) -> Message | None:
    """None where the mistake's words would speak of something that is not there."""
    operation, numbers = question.calculation
    fits, instead = mistake != UNEXPLAINED, None
    match mistake:
        case "figure_not_there" | "figure_missed":
            fits = question.hangs_on_a_figure
        case "summed_fixed_box" | "forgot_extra_points":
            fits = question.shows_its_rule
        case "carry_written" | "forgot_carry":
            # Only columns have carries, and they have nudges of their own.
            fits = False
            if sum(number % 10 for number in numbers) >= 10:
                instead = say("hint.new_ten")
        case "added_instead" if operation is not Operation.PRODUCT:
            return say("hint.not_a_sum")
        case "added_instead" | "table_neighbour":
            fits = _repeats_a_number(question)
        case "gave_the_whole" | "number_given_back" | "tens_left_standing":
            fits = question.form is Form.WRITTEN
        case "count_or_face":
            fits = bool(question.dice) and _repeats_a_number(question)
        case "matching_only" | "die_left_out" | "die_counted_twice":
            fits = _adds_every_die(question)
            if question.form is Form.WRITTEN and not question.box:
                instead = say("hint.each_number")
    return say(f"nudge.{mistake}") if fits else instead


def _way_to_start(question: Question) -> Message:
    box, operation = question.box, question.calculation.operation
    if (way := way_of(question)) and not question.shows_its_rule:
        return way.nudge
    if box and box.is_upper:
        return say("hint.face", face=box.face)
    if question.shows_its_rule and question.given is not None:
        return say("hint.high_low")
    if box and question.hangs_on_a_figure:
        key = "hint.figure" if box.count is Count.NONE else "hint.figure_then_sum"
        return say(key, needs=box_needs(box))
    if _repeats_a_number(question):
        return say("approach.product")
    return say("hint.how_many_times" if operation is Operation.PRODUCT else f"approach.{operation}")


def _repeats_a_number(question: Question) -> bool:
    operation, numbers = question.calculation
    if operation is Operation.PRODUCT:
        return numbers[1] > 1
    return operation is Operation.SUM and len(set(numbers)) == 1


def _adds_every_die(question: Question) -> bool:
    box, dice = question.box, question.dice
    return bool(dice) and (box is None or len(counted_places(box, dice)) == len(dice))
