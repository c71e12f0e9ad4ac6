import pytest

from exercises.play.activities import Mode, Setup
from exercises.play.moves import GiveUp
from tests.trainer_app.records.playing import Table
from trainer_app.content import shipped_rules
from trainer_app.records.school.challenges import (
    challenges_of,
    close_challenge,
    give_a_go,
    start_challenge,
)
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.reports.challenge_results import Standing, results_of, standing_of


class Challenger(Table):
    def start(self):
        """Nothing, until `join`."""

    @property
    def challenge(self):
        return challenges_of(self.folder, {self.pupil.id})[0]

    @property
    def standing(self):
        return standing_of(self.games, self.challenge, self.pupil.id)

    def join(self):
        [challenge] = challenges_of(self.folder, {self.pupil.id}, only_waiting=True)
        setup = Setup(Mode.CHALLENGE, challenge.rules, (self.pupil.player,), challenge=challenge.id)
        self.journal = self.games.start(self.pupil.id, setup)
        close_challenge(self.folder, challenge.id, only_for=self.pupil.id)

    def stop(self):
        self.answer(1)
        self.play(GiveUp())


@pytest.fixture
def lea(folder):
    pupil = add_pupil(folder, Pupil("", "Léa"))
    start_challenge(folder, [pupil], shipped_rules()["yams-mini"])
    return Challenger(folder, pupil)


def test_a_pupil_who_stopped_is_shown_and_their_second_go_is_ranked_and_marked(folder, lea):
    def results():
        return [(one.total, one.go) for one in results_of(folder, lea.challenge, [lea.pupil.id])]

    assert lea.standing is Standing.WAITING
    lea.join()
    assert lea.standing is Standing.PLAYING
    lea.stop()
    assert (lea.standing, results()) == (Standing.STOPPED, [])
    for _ in range(2):
        give_a_go(folder, lea.challenge.id, [lea.pupil.id])
    assert (lea.standing, lea.challenge.waiting) == (Standing.WAITING, [lea.pupil.id])
    lea.join()
    lea.finish()
    second_go = [(lea.journal.state.sheet.total, 2)]
    assert (lea.standing, results()) == (Standing.FINISHED, second_go)
    give_a_go(folder, lea.challenge.id, [lea.pupil.id])
    lea.join()
    lea.stop()
    assert (lea.standing, results()) == (Standing.FINISHED, second_go)


def test_a_newcomer_joins_a_closed_challenge_and_their_go_follows_a_merge_or_an_erasure(
    folder, lea
):
    close_challenge(folder, lea.challenge.id)
    tom, twin = (add_pupil(folder, Pupil("", name)).id for name in ("Tom", "Tomm"))
    assert lea.standing is Standing.MISSED
    assert standing_of(lea.games, lea.challenge, twin) is Standing.NOT_IN
    give_a_go(folder, lea.challenge.id, [twin])
    merge_pupils(folder, tom, twin)
    assert (lea.challenge.pupils, lea.challenge.waiting) == ([lea.pupil.id, tom], [tom])
    erase_pupils(folder, [tom])
    assert (lea.challenge.pupils, lea.challenge.waiting) == ([lea.pupil.id], [])
