"""A round of practice as the board draws it."""

from exercises.play.first_check import FirstCheck
from exercises.play.practice import Round
from exercises.topics.catalogue import MIXED
from trainer_app.language.translation import words_in
from trainer_app.pupil.home.screens import player_view
from trainer_app.pupil.play.question_view import question_view, right_answer_view
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.journal import Journal


def practice_screen(visit: Visit, journal: Journal, state: Round) -> View:
    asking, attempt = state.asking, journal.last_answer and journal.last_answer.attempt
    score = {"stars": state.stars, "done": state.done}
    return {
        "screen": "practice",
        **player_view(visit.pupil),
        "game": journal.id,
        "move": journal.moves,
        **score,
        # What "once more" starts.
        "topic": MIXED if isinstance(state, FirstCheck) else journal.setup.topic,
        "length": state.length,
        "dice": asking.question.dice if asking else [],
        "question": asking and question_view(asking, words_in(visit.pupil.language)),
        "answered": {**right_answer_view(attempt), **score}
        if attempt and attempt.is_right
        else None,
        "end": None if asking else {"total": state.stars},
    }
