"""What a pupil has earned, read from their answers, games and choices."""

from dataclasses import dataclass
from functools import cache

from exercises.play.activities import Mode
from exercises.questions.levels import Switches
from exercises.rewards.album import Sticker, all_stickers, nearest, within_reach
from exercises.rewards.gains import Gains, gains_since
from exercises.rewards.shop import Shop
from exercises.rewards.standing import standing_before, standing_of
from exercises.rewards.things import ThingKind
from exercises.tutor.learner import Learner
from trainer_app.computed_once import computed_once
from trainer_app.content import catalogue, levels
from trainer_app.records.answers.history import answers_in_game
from trainer_app.records.answers.progress import evidence_of, learner_of
from trainer_app.records.answers.rows import PAPER
from trainer_app.records.games.choices import read_belongings
from trainer_app.records.games.finished_games import FinishedGame, read_games
from trainer_app.records.games.journal import Journal
from trainer_app.records.school.comfort import Comfort
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage.folder import Folder


@dataclass
class Earned:
    folder: Folder
    pupil: Pupil

    @computed_once
    def learner(self) -> Learner:
        return learner_of(self.folder, self.pupil.id)

    @computed_once
    def shop(self) -> Shop:
        standing = standing_of(self.learner, *_games_and_rounds(self._finished))
        things, own = catalogue().things, read_belongings(self.folder, self.pupil.id)
        if Comfort.PLAIN_BACKGROUND in self.pupil.comfort:  # No table is sold that would not show.
            shown = (
                t for t in things.values() if t.kind is not ThingKind.TABLE or t.id in own.purchases
            )
            things = {thing.id: thing for thing in shown}
        return Shop(things, standing, own)

    @computed_once
    def stickers(self) -> list[Sticker]:
        """Those of the child's level, and any other that they have earned."""
        album = _album_at(self.pupil.level, self.pupil.switches)
        return [one for one, is_offered in album.items() if is_offered or self.has(one)]

    def has(self, sticker: Sticker) -> bool:
        return sticker.is_earned(self.shop.standing, self.shop.own.stuck)

    @property
    def unseen_stickers(self) -> list[Sticker]:
        return [s for s in self.stickers if self.has(s) and s.goal not in self.shop.own.stuck]

    @property
    def next_sticker(self) -> Sticker | None:
        missing = [one for one in self.stickers if not self.has(one)]
        return nearest(missing, self.shop.standing, self.learner.mastery)

    def gains_of(self, journal: Journal) -> Gains:
        latest = Learner()
        for answer in evidence_of(answers_in_game(self.folder, self.pupil.id, journal.id)):
            latest.observe(answer)
        earlier = [game for game in self._finished if game.id != journal.id]
        # A fluency check ends with its result alone.
        told = (game.time.timestamp() for game in earlier if game.mode != Mode.FLUENCY)
        last_told = max((at for at in told if at <= journal.time.timestamp()), default=0)
        before = standing_before(self.learner, latest, *_games_and_rounds(earlier), last_told)
        return gains_since(before, self.shop, self.stickers)

    @computed_once
    def _finished(self) -> list[FinishedGame]:
        games = read_games(self.folder, self.pupil.id)
        # A sheet's marks can be removed, and a reward is never lost.
        return [game for game in games if game.is_complete and game.mode != PAPER]


@cache
def _album_at(level: str, switches: Switches) -> dict[Sticker, bool]:
    """Every sticker, and whether it is within the level's reach."""
    stickers = all_stickers(catalogue().stickers)
    offered = within_reach(stickers, levels()[level], switches)
    return {one: one in offered for one in stickers}


def _games_and_rounds(finished: list[FinishedGame]) -> tuple[int, int]:
    rounds = sum(bool(game.topic) for game in finished)
    return len(finished) - rounds, rounds
