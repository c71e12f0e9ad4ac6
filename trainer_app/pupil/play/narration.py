"""What the voice says of a game beyond what is written, and the first turn's guide."""

from exercises.messages import Message, YamsError, say
from exercises.play.activities import Mode
from exercises.play.quiz_game import QuizGame
from exercises.yams.dice import ROLLS_PER_TURN
from exercises.yams.rules import Figure
from trainer_app.language.speech import spoken
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.journal import Journal

LONGEST_SENTENCE = 1000
# From then on, instructions are brief.
TURNS_TOLD_IN_FULL = 2


def say_view(visit: Visit) -> View:
    """Any sentence of the board, made ready for a voice."""
    text = visit.field("text", str)
    if len(text) > LONGEST_SENTENCE:
        raise YamsError("error.bad_request")
    return {"speech": spoken(text, words_in(visit.field("language", str)))}


def narration(
    visit: Visit, journal: Journal, quiz: QuizGame, players: list[View], words: Words
) -> View:
    name = _spoken_name(players, quiz.active, words)
    is_guided = _is_first_turn_ever(visit, journal, quiz)
    return {
        "instruction": _instruction_view(quiz, name, words),
        "guide": _guide_view(quiz, words) if is_guided else None,
    }


def _spoken_name(players: list[View], seat: int, words: Words) -> str:
    """No voice is given a child's name, so a child is called by their animal.

    The result is empty if another player has the same animal.
    """
    player = players[seat]
    if "id" not in player:  # A guest or a robot.
        name: str = player["name"]
        return words("aloud.the_robot") if name == words("board.robot") else name
    is_shared = sum(one["picture"] == player["picture"] for one in players) > 1
    return "" if is_shared else words(f"board.animal.{player['picture']}")


def _instruction_view(quiz: QuizGame, name: str, words: Words) -> View | None:
    if quiz.asking or quiz.is_over:
        return None
    full, brief = _robot_move(quiz, name) if quiz.player.robot else _instruction(quiz, name)
    is_early = len(quiz.sheet.written) < TURNS_TOLD_IN_FULL
    return {
        "now": spoken(words.of(full if is_early else brief), words),
        "again": spoken(words.of(full), words),
    }


def _instruction(quiz: QuizGame, name: str) -> tuple[Message, Message]:
    """Return the instruction in full, and in brief."""
    game = quiz.game
    if quiz.is_confirming_zero:
        return say("aloud.zero"), say("aloud.zero_briefly")
    if quiz.real_dice and game.rolls:
        return say("aloud.choose_or_mend"), say("aloud.choose_briefly")
    if quiz.real_dice:
        return say("aloud.faces", rolls=ROLLS_PER_TURN), say("aloud.faces_briefly")
    if not game.rolls and sum(not seat.player.robot for seat in quiz.seats) > 1:
        if name:
            return (
                say("aloud.turn_of_picture", picture=name),
                say("aloud.turn_of_picture_briefly", picture=name),
            )
        return say("aloud.turn_of"), say("aloud.turn_of_briefly")
    if not game.rolls:
        return say("aloud.roll"), say("aloud.roll_briefly")
    if game.rolls_left > 1:
        return say("aloud.keep"), say("aloud.keep_briefly")
    if game.rolls_left == 1:
        return say("aloud.last_roll"), say("aloud.last_roll_briefly")
    return say("aloud.choose"), say("aloud.choose_briefly")


def _robot_move(quiz: QuizGame, name: str) -> tuple[Message, Message | str]:
    rolls = quiz.game.rolls
    if not rolls:
        return say("aloud.robot_turn", name=name), say("aloud.robot_turn_briefly", name=name)
    if len(rolls) == 1:
        return say("aloud.robot_rolls"), ""
    if kept := rolls[-1].kept:
        return say("aloud.robot_keeps", name=name, count=len(kept)), ""
    return say("aloud.robot_rolls_all", name=name), ""


def _is_first_turn_ever(visit: Visit, journal: Journal, quiz: QuizGame) -> bool:
    if quiz.active != 0 or quiz.sheet.written or quiz.real_dice or quiz.is_over:
        return False
    if journal.setup.mode is Mode.CHALLENGE:  # A contest gives no advice.
        return False
    open_games = (one.state for one in visit.host.games.of(visit.pupil.id))
    if any(isinstance(one, QuizGame) and one.game.sheets[0].written for one in open_games):
        return False
    ended = read_games(visit.folder, visit.pupil.id)
    return not any(one.rules_id and (one.is_complete or one.total) for one in ended)


def _guide_view(quiz: QuizGame, words: Words) -> View:
    """The dice to keep and a box that scores. The board follows the taps between two moves."""
    dice, boxes = quiz.game.dice, quiz.sheet.empty_boxes
    by_face = {box.face: box.id for box in boxes if box.is_upper}
    face = max(dice, key=lambda face: (face in by_face, dice.count(face), face), default=0)
    # Never a figure's box: pointing at it would tell that the figure is there.
    for_any_dice = next((box.id for box in boxes if box.figure is Figure.ANY), None)
    return {
        "keep": [place for place, value in enumerate(dice) if value == face],
        "box": by_face.get(face, for_any_dice),
        "says": {
            "keep": words("guide.keep"),
            "keepMore": words("guide.keep_more"),
            "rollAgain": words("guide.roll_again"),
            "choose": words("guide.choose"),
            # Once is enough, where a sum goes step by step.
            "type": None if quiz.steps_done else words("guide.type"),
            "confirm": None if quiz.steps_done else words("guide.confirm"),
        },
    }
