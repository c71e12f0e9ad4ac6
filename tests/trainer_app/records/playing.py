from exercises.play.activities import Mode, Setup
from tests.exercises.playing import next_move
from trainer_app.records.answers.history import answers_path, read_answers
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.school.rule_sets import rules_of


class Table:
    """A pupil at a game, with no server."""

    def __init__(self, folder, pupil):
        self.folder, self.pupil = folder, pupil
        self.games = OpenGames(folder)
        self.file = answers_path(folder, pupil.id)
        self.journal_file = folder.root / "open" / f"{pupil.id}.game.jsonl"
        self.start()

    def start(self):
        setup = Setup(Mode.GAME, rules_of(self.folder, self.pupil), (self.pupil.player,), "s", 100)
        self.journal = self.games.start(self.pupil.id, setup)

    def restart_server(self):
        self.folder.memory.clear()
        self.games = OpenGames(self.folder)
        self.games.catch_up()

    def play(self, move=None):
        move = move or next_move(self.journal.state, "s")
        where = self.pupil.id, self.journal.id, self.journal.moves
        self.journal = self.games.play(*where, lambda _: move, 2500)

    def answer(self, count):
        wanted = len(self.journal.rows) + count
        while len(self.journal.rows) < wanted and not self.journal.state.is_over:
            self.play()

    def finish(self):
        self.answer(1000)

    @property
    def stored(self):
        return tuple(read_answers(self.folder, self.pupil.id))
