from exercises.play.activities import Mode, Setup
from tests.exercises.playing import next_move
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.log import log_name
from trainer_app.records.answers.parsing import parse_answers
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.upkeep.opening import open_folder


def logged(folder, pupil_id):
    """The rows of the pupil's CSV file, in the file's order, which has each of them once."""
    text = folder.read_bytes(folder.root / log_name(pupil_id)).decode("utf-8-sig")
    answers = parse_answers(text, "")
    assert answers.problems == []
    assert len(answers.rows) == max(text.count("\r\n") - 1, 0)
    return list(answers.rows.values())


class Table:
    """A pupil at a game, with no server."""

    def __init__(self, folder, pupil):
        self.folder, self.pupil = folder, pupil
        self.games = OpenGames(folder)
        self.file = folder.root / log_name(pupil.id)
        # Each number that was typed and accepted, at this table.
        self.typed = []
        self.start()

    def start(self):
        setup = Setup(Mode.GAME, rules_of(self.folder, self.pupil), (self.pupil.player,), "s", 100)
        self.journal = self.games.start(self.pupil.id, setup)

    def restart_server(self):
        self.folder = open_folder(self.folder.root)
        self.games = OpenGames(self.folder)

    def play(self, move=None):
        move = move or next_move(self.journal.state, "s")
        where = self.pupil.id, self.journal.id, self.journal.moves
        self.journal = self.games.play(*where, lambda _: move, 2500)
        self.typed += [one.attempt.typed for one in self.journal.to_log]

    def answer(self, count):
        wanted = len(self.typed) + count
        while len(self.typed) < wanted and not self.journal.state.is_over:
            self.play()

    def finish(self):
        self.answer(1000)

    @property
    def stored(self):
        return tuple(read_answers(self.folder, self.pupil.id))
