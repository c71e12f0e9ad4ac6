import pytest

from exercises.play.activities import Mode, Setup
from exercises.play.moves import GiveUp
from tests.trainer_app.records.links.test_links import SITE, hand_in
from tests.trainer_app.records.playing import Table
from trainer_app.content import shipped_rules
from trainer_app.records.links.making import child_link, homework_link
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.challenges import (
    allow_every_go,
    challenges_of,
    close_challenge,
    give_a_go,
    start_challenge,
    usual_rules,
)
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import ids
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.joining import join_backup
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.reports.challenge_results import (
    Standing,
    counted_goes,
    has_replayed,
    results_of,
    standing_of,
)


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


@pytest.fixture
def at_home(folder, lea, tmp_path):
    home = Folder(tmp_path / "home")
    for link in (child_link(folder, lea.pupil, SITE), homework_link(folder, "", SITE)):
        open_link(home, link)
    return Challenger(home, lea.pupil)


def plays(child):
    child.join()
    child.finish()
    return child.journal.id


def counted(folder, child):
    goes = counted_goes(folder, child.challenge, child.pupil.id)
    shown = [result.go for result in results_of(folder, child.challenge, [child.pupil.id])]
    assert shown == [max(goes)]
    return [go.id for go in goes.values()]


def test_a_go_played_again_at_home_does_not_replace_the_first(folder, lea, at_home):
    first, _ = plays(lea), plays(at_home)
    hand_in(at_home.folder, lea.pupil, folder)
    assert counted(folder, lea) == [first]
    assert has_replayed(folder, lea.challenge, lea.pupil.id)


def test_the_later_goes_of_format_1_still_count(folder, lea, at_home):
    goes = [plays(lea), plays(at_home)]
    hand_in(at_home.folder, lea.pupil, folder)
    allow_every_go(folder)
    assert counted(folder, lea) == goes


def test_a_clock_that_is_behind_does_not_make_a_go_the_first(folder, lea, at_home, monkeypatch):
    first, yesterday = plays(lea), ids.clock_ms() - 86_400_000
    with monkeypatch.context() as patch:
        patch.setattr(ids, "_last_ms", 0)
        patch.setattr(ids, "clock_ms", lambda: yesterday)
        assert plays(at_home) < first
    hand_in(at_home.folder, lea.pupil, folder)
    assert counted(folder, lea) == [first]


def test_a_late_file_does_not_use_the_go_that_the_teacher_gave(folder, lea, at_home, tmp_path):
    first, _ = plays(lea), plays(at_home)
    give_a_go(folder, lea.challenge.id, [lea.pupil.id])
    hand_in(at_home.folder, lea.pupil, folder)
    assert lea.standing is Standing.WAITING
    given = plays(lea)
    join_backup(colleague := Folder(tmp_path / "other"), read_backup(make_backup(folder), "b.zip"))
    assert counted(folder, lea) == counted(colleague, lea) == [first, given]


def test_a_merge_keeps_the_first_go_and_those_that_were_given(folder, lea):
    twin = Challenger(folder, add_pupil(folder, Pupil("", "Lili")))
    give_a_go(folder, lea.challenge.id, [twin.pupil.id])
    first, _ = plays(twin), plays(lea)
    give_a_go(folder, lea.challenge.id, [twin.pupil.id])
    given = plays(twin)
    merge_pupils(folder, lea.pupil.id, twin.pupil.id)
    assert counted(folder, lea) == [first, given]


def test_the_default_game_is_that_of_most_pupils_and_else_the_shorter(folder):
    mini, long = (Pupil("p", "A", rules=rules) for rules in ("yams-mini", "yam"))
    assert usual_rules(folder, [mini, long, long]).id == "yam"
    assert usual_rules(folder, [long, mini]).id == "yams-mini"
