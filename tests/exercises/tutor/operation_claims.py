"""What each sentence about the sheet's operations claims, in plain arithmetic.

A claim gets the question, the game as it stands while it is asked, and the sentence's values.
"""

from exercises.questions.calculations import Operation
from exercises.yams.rule_texts import box_name


def box_named(quiz, name):
    return next(box for box in quiz.game.rules.boxes if box_name(box) == name)


def points_in(quiz, name):
    return quiz.sheet.written[box_named(quiz, name).id]


def last_turn(quiz):
    return next(turn for turn in reversed(quiz.game.turns) if turn.seat == quiz.active)


def last_dice(quiz):
    return last_turn(quiz).rolls[-1].dice


def in_hand(quiz):
    """The chosen box's points, in the round that counts triple."""
    assert quiz.game.round + 1 == quiz.game.rules.triple_round
    return quiz.sheet.would_score(quiz.chosen, quiz.game.dice)


def is_mean(q, numbers, points, among):
    return (sum(numbers), len(numbers), q.answer) == (points, among, points // among)


def of_a_section(part):
    return lambda q, quiz, points, among: is_mean(
        q, [quiz.sheet.written[box.id] for box in getattr(quiz.game.rules, part)], points, among
    )


def rival_gap(q, quiz, own, other):
    others = [sheet.total for seat, sheet in enumerate(quiz.game.sheets) if seat != quiz.active]
    return own == quiz.sheet.total and other in others and q.answer == abs(own - other) > 0


def turn_gap(q, quiz, own, other):
    before, latest = quiz.game.turns[-2:]
    return (latest.points, before.points) == (own, other) and q.answer == abs(own - other) > 0


def dice_count(q, quiz, points, box, face):
    turn = next(t for t in quiz.game.turns if (t.seat, box_name(t.box)) == (quiz.active, box))
    return (turn.points, turn.box.face, turn.rolls[-1].dice.count(face)) == (points, face, q.answer)


def dice_as_digits(q, quiz, first, second, third):
    digits = tuple(int(digit) for digit in str(q.answer) if digit != "0")
    return digits == (first, second, third) == last_dice(quiz)[:3]


def shared(q, quiz, points, among):
    return points == last_turn(quiz).points and 0 <= points - among * q.answer < among


OPERATIONS = {
    "prompt.rival_gap": rival_gap,
    "prompt.turn_gap": turn_gap,
    "prompt.before_tripling": lambda q, quiz, box: (
        box == box_name(quiz.chosen) and q.answer == in_hand(quiz)
    ),
    "prompt.triple": lambda q, quiz, points: q.answer == 3 * points == 3 * in_hand(quiz),
    "prompt.twice": lambda q, quiz, points: q.answer == 2 * points == 2 * in_hand(quiz),
    "prompt.third_time": lambda q, quiz, points: q.answer == 3 * points == 3 * in_hand(quiz),
    "prompt.mean_of_games": lambda q, quiz, points, among: is_mean(
        q, [*quiz.player.earlier_totals, quiz.sheet.total], points, among
    ),
    "prompt.mean_of_boxes": of_a_section("boxes"),
    "prompt.mean_of_lower": of_a_section("lower"),
    "prompt.mean_of_dice": lambda q, quiz, points: is_mean(q, last_dice(quiz), points, 5),
    "prompt.mean_of_two": lambda q, quiz, low, high, points: (
        low < high and {low, high} <= set(last_dice(quiz)) and low + high == points == 2 * q.answer
    ),
    "prompt.coins": lambda q, quiz, box: q.answer == 1000 * points_in(quiz, box) > 0,
    "prompt.coins_to_a_chest": lambda q, quiz, box, chest: (
        q.answer == chest - 1000 * points_in(quiz, box) > 0
    ),
    "prompt.coins_together": lambda q, quiz, box, other: (
        box != other and q.answer == 1000 * (points_in(quiz, box) + points_in(quiz, other))
    ),
    "prompt.coins_gap": lambda q, quiz, box, other: (
        q.answer == 1000 * abs(points_in(quiz, box) - points_in(quiz, other)) > 0
    ),
    "prompt.upper_times": lambda q, quiz, times: q.answer == times * quiz.sheet.upper > 0,
    "prompt.golden_dice": lambda q, quiz, alike, face, worth: (
        last_dice(quiz).count(face) == alike > 1 and q.answer == alike * worth
    ),
    "prompt.dice_as_digits": dice_as_digits,
    "prompt.dice_count": dice_count,
    "prompt.in_twos": lambda q, quiz, points: 2 * q.answer == points == last_turn(quiz).points,
    "prompt.share": lambda q, quiz, points, among: (
        shared(q, quiz, points, among) and points % among > 0
    ),
    "prompt.share_evenly": lambda q, quiz, points, among: (
        shared(q, quiz, points, among) and points == among * q.answer
    ),
    "prompt.left_over": lambda q, quiz, points, among: (
        q.calculation.operation is Operation.REMAINDER
        and points == last_turn(quiz).points
        and q.answer == points % among > 0
    ),
}
