"""A question, and the questions that a hand in a box gives."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import count

from exercises.messages import Message, say
from exercises.questions.calculations import Calculation, Operation, add, by_rule, is_same, multiply
from exercises.questions.column_steps import written_factors
from exercises.questions.drawings import Drawing
from exercises.questions.levels import Switch, Switches
from exercises.questions.skills import Skill, skill_of
from exercises.yams.dice import Dice
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Bonus, Box, Count, Figure
from exercises.yams.scoring import counted_places, score, shows_figure, terms


class Kind(StrEnum):
    BOX = "box"
    STEP = "step"
    UPPER_TOTAL = "upper_total"
    LOWER_TOTAL = "lower_total"
    BONUS = "bonus"
    BONUS_MISSING = "bonus_missing"
    BONUS_DISTANCE = "bonus_distance"
    MISSING_FACTOR = "missing_factor"
    OTHER_BOX = "other_box"
    COMPARISON = "comparison"
    BOXES_SUM = "boxes_sum"
    BOXES_GAP = "boxes_gap"
    TIMES_SCORE = "times_score"
    WORTH_IN_DICE = "worth_in_dice"
    WHAT_IF = "what_if"
    TOTAL = "total"
    TARGET_GAP = "target_gap"
    RIVAL_GAP = "rival_gap"
    TRIPLE = "triple"
    SHARE = "share"
    LEFT_OVER = "left_over"
    MEAN = "mean"
    TREASURE = "treasure"
    AGAIN = "again"
    DRILL = "drill"
    FIRST_CHECK = "first_check"
    ROBOT_CHECK = "robot_check"
    PROBLEM = "problem"


class Form(StrEnum):
    """How the calculation is shown."""

    WRITTEN = "written"
    HIDDEN = "hidden"
    COLUMNS = "columns"


@dataclass(frozen=True)
class Question:
    kind: Kind
    calculation: Calculation
    prompt: Message
    form: Form = Form.WRITTEN
    dice: Dice = ()
    lit: tuple[int, ...] = ()
    box: Box | None = None
    bonus: Bonus | None = None
    # The number that the rule is tested on: the upper total, or the written High or Low.
    given: int | None = None
    # What a robot has said that the box is worth.
    claimed: int | None = None
    # The topic being practised, whose way the help prefers.
    topic: str = ""
    # The method of a written subtraction: ten is added to both numbers, in place of breaking a ten.
    ten_to_both: bool = False
    # What is drawn beside a question in words, for a child who cannot read yet.
    drawing: Drawing | None = field(default=None, compare=False)

    @property
    def answer(self) -> int:
        return self.calculation.answer

    @property
    def skill(self) -> Skill:
        return skill_of(self.calculation, self.form is Form.COLUMNS)

    @property
    def has_a_slip(self) -> bool:
        return self.claimed not in (None, self.answer)

    @property
    def shows_its_rule(self) -> bool:
        """With no calculation written, the box's rule is shown in its place."""
        return self.box is not None and self.form is Form.HIDDEN

    @property
    def hangs_on_a_figure(self) -> bool:
        """Whether the child must first see if the dice make the box's figure."""
        figures = (Figure.ALIKE, Figure.FULL_HOUSE, Figure.RUN, Figure.EXACTLY)
        return bool(self.box and self.box.figure in figures and self.shows_its_rule)

    @property
    def text(self) -> str:
        """For the log, in characters that every spreadsheet encoding keeps."""
        if self.bonus:
            return f"bonus {self.given}/{self.bonus.threshold} = ?"
        if self.box and self.calculation.operation is Operation.RULE:
            return f"{self.box.id} = ?"
        return self.calculation.equation().replace("−", "-")


def is_repeat(question: Question, before: Question | None) -> bool:
    """Points that are read from a rule are a new question for each hand."""
    if before is None or question.calculation.operation is Operation.RULE:
        return False
    return is_same(question.calculation, before.calculation)


def drill_question(
    calculation: Calculation, form: Form = Form.WRITTEN, dice: Dice = ()
) -> Question:
    """A calculation that comes from no box."""
    if form is Form.WRITTEN:
        prompt = say(f"ask.{calculation.operation}")
    else:
        prompt = say("prompt.in_columns" if form is Form.COLUMNS else "prompt.add_the_dice")
    return Question(Kind.DRILL, calculation, prompt, form, dice)


def written_question(
    calculation: Calculation,
    switches: Switches,
    kind: Kind = Kind.DRILL,
    prompt: Message | None = None,
) -> Question:
    """A calculation to work by the class's written method. A product's multiplier goes last."""
    operation = calculation.operation
    if operation is Operation.PRODUCT:
        calculation = multiply(*written_factors(calculation.terms))
    start = "prompt.from_the_left" if operation is Operation.QUOTIENT else "prompt.in_columns"
    ten_to_both = operation is Operation.DIFFERENCE and Switch.TEN_TO_BOTH in switches
    return Question(kind, calculation, prompt or say(start), Form.COLUMNS, ten_to_both=ten_to_both)


def first_wrong_place(question: Question, typed: int | None) -> int | None:
    """The place of the answer, 0 for the units, where a written calculation first goes wrong.

    A quotient is worked from the left, and the others from the right. None if nothing is wrong.
    """
    if question.form is not Form.COLUMNS or typed is None or typed == question.answer:
        return None
    if question.calculation.operation is Operation.QUOTIENT:
        right = str(question.answer)
        agreed = sum(str(typed).startswith(right[:length]) for length in range(1, len(right)))
        return len(right) - 1 - agreed
    return next(place for place in count() if (typed - question.answer) % 10 ** (place + 1))


def what_if(fact: Calculation) -> Question:
    """A fact that the child needs, about dice that are not on the table."""
    first, second = fact.terms
    if fact.operation is Operation.PRODUCT:
        return Question(Kind.WHAT_IF, fact, say("prompt.what_if_product", face=first, times=second))
    return Question(Kind.WHAT_IF, fact, say("prompt.what_if_sum", first=first, second=second))


def asked_again(question: Question) -> Question:
    """The calculation alone: its dice have left the table."""
    if question.form is Form.COLUMNS:
        is_division = question.calculation.operation is Operation.QUOTIENT
        prompt = say("prompt.again_from_the_left" if is_division else "prompt.again_in_columns")
        again = Question(Kind.AGAIN, question.calculation, prompt, Form.COLUMNS)
        return replace(again, ten_to_both=question.ten_to_both)
    return Question(Kind.AGAIN, question.calculation, say("prompt.again"))


def box_question(
    box: Box, dice: Dice, switches: Switches, counterpart: int | None = None
) -> Question:
    """How many points does this hand score in this box?"""
    lit: tuple[int, ...] = ()
    if box.is_upper:
        lit = counted_places(box, dice)
        if Switch.TIMES_SIGN in switches:
            calculation = multiply(box.face, len(lit))
        else:
            calculation = add(*terms(box, dice)) if len(lit) > 1 else by_rule(score(box, dice))
    elif box.count is not Count.NONE and shows_figure(box, dice, counterpart):
        calculation = add(*terms(box, dice))
    else:
        calculation = by_rule(score(box, dice, counterpart))
    # A written sum would tell the child that the figure is there.
    written = (
        box.figure in (Figure.FACE, Figure.ANY)
        and calculation.operation is not Operation.RULE
        and Switch.DICE_ONLY not in switches
    )
    form = Form.WRITTEN if written else Form.HIDDEN
    prompt = say("prompt.box", box=box_name(box))
    return Question(Kind.BOX, calculation, prompt, form, dice, lit, box, given=counterpart)


def turn_questions(
    box: Box, dice: Dice, switches: Switches, counterpart: int | None = None
) -> list[Question]:
    """The box's question, after the steps that lead to it when sums go two terms at a time."""
    question = box_question(box, dice, switches, counterpart)
    is_sum = question.calculation.operation is Operation.SUM
    compares_its_sum = box.figure in (Figure.HIGH, Figure.LOW)
    # A missing figure is asked at once, since adding five dice to write 0 teaches nothing.
    if Switch.STEP_SUMS not in switches or box.is_upper or not (is_sum or compares_its_sum):
        return [question]
    # A High or Low that scores nothing has only its dice to add, to compare with the other box.
    numbers = terms(box, dice) if is_sum else dice
    places = counted_places(box, dice) if is_sum else tuple(range(len(dice)))
    steps = [
        Question(
            Kind.STEP,
            add(sum(numbers[:done]), numbers[done]),
            say("prompt.first_step" if done == 1 else "prompt.next_step"),
            dice=dice,
            lit=places[: done + 1],
            box=box,
        )
        for done in range(1, len(numbers))
    ]
    if not is_sum:
        return [*steps, question]
    return [
        *steps[:-1],
        replace(steps[-1], kind=Kind.BOX, prompt=question.prompt, given=counterpart),
    ]


def other_ways(question: Question) -> list[Question]:
    """A box's points as another calculation, and last as no calculation: from the dice alone."""
    box, dice, given = question.box, question.dice, question.given
    assert box
    switches = frozenset({Switch.STEP_SUMS})
    as_a_sum = turn_questions(box, dice, switches, given)[-1]
    from_the_dice = replace(
        box_question(box, dice, switches, given),
        calculation=by_rule(question.answer),
        form=Form.HIDDEN,
    )
    return [as_a_sum, from_the_dice]
