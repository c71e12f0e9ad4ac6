from exercises.play import practice
from exercises.play.activities import Mode, Setup
from exercises.questions.calculations import multiply
from tests.trainer_app.records.windows import OtherProgram
from trainer_app.pupil.replying import respond


def answer(child, is_wrong=False):
    asking = child.host.games.of(child.pupil.id)[0].state.asking
    child.move(do="answer", typed=asking.question.answer + is_wrong, ms=3000)


def test_a_round_that_asked_again_where_none_would_today_keeps_every_answer(sit, monkeypatch):
    child = sit(level="ce2")
    drills = [(3, 4), (2, 5), (6, 7), (4, 3), (8, 8), (9, 6), (7, 5)]
    drills = tuple(multiply(*terms) for terms in drills)
    setup = Setup(Mode.PRACTICE, child.rules, (child.pupil.player,), topic="mixed", drills=drills)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(practice, "is_repeat", lambda *_: False)
        child.host.games.start(child.pupil.id, setup)
        child.send("resume")
        answer(child, is_wrong=True)
        for _ in range(6):
            answer(child)
    rows, question = child.rows, child.view["question"]
    assert "again" in {row.kind for row in rows}
    child.restart()
    assert child.send("resume")["question"] == question
    assert child.rows == rows


def test_a_game_resumes_while_its_answers_file_cannot_be_read(sit, monkeypatch):
    child = sit()
    game = child.send("practise")["game"]
    answer(child)
    other = OtherProgram(monkeypatch)
    other.holds, other.lets_read = lambda path: path.suffix == ".csv", False
    answer(child)
    child.restart()
    view = child.send("resume")
    assert (view["game"], view["stars"]) == (game, 2)


def test_a_child_whose_store_has_gone_is_told_to_fetch_a_grown_up(sit, folder):
    child = sit()
    folder.close()
    folder.path.unlink()
    reply = respond(child.host, child.cookie, b'{"action": "resume"}')
    told = child.host.words("store.tell_a_grown_up")
    assert (reply.status, reply.table, folder.path.exists()) == (507, {"error": told}, False)
