"""How long a child takes, move by move. A model for sizing games, never a clock on a child.

Children's median time for one sum or product is about 7.5 s in the Czech trainer MatMat. The other
figures are estimates, except for the board's own pauses.
"""

from exercises.play.activities import Activity
from exercises.play.moves import Answer, Move
from exercises.play.quiz_game import QuizGame
from exercises.questions.calculations import Operation
from exercises.questions.question import Form, Question

# Looking at the dice, keeping some, then rolling or choosing a box.
DECISION = 5.0
CALCULATION = 7.5
FURTHER_TERM = 2.5
READING_A_RULE = 4.0
AFTER_AN_ANSWER = 0.9
ROBOT_MOVE = 1.7
# For each digit of a quotient: how many times, the product, and what is left.
STEPS_OF_A_DIVISION = 3


def seconds_of(state: Activity, move: Move) -> float:
    """The time from seeing `state` until the board shows what follows `move`."""
    if isinstance(move, Answer) and state.asking:
        return seconds_to_answer(state.asking.question)
    is_robots = isinstance(state, QuizGame) and state.player.robot and not state.asking
    return ROBOT_MOVE if is_robots else DECISION


def seconds_to_answer(question: Question) -> float:
    """One try. A written method is one calculation for each digit, and a division three."""
    calculation = question.calculation
    if calculation.operation is Operation.RULE:
        return READING_A_RULE + AFTER_AN_ANSWER
    one = CALCULATION + FURTHER_TERM * max(len(calculation.terms) - 2, 0)
    columns = len(str(question.answer)) if question.form is Form.COLUMNS else 1
    if question.form is Form.COLUMNS and calculation.operation is Operation.QUOTIENT:
        columns *= STEPS_OF_A_DIVISION
    return one * columns + AFTER_AN_ANSWER
