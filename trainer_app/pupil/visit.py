"""One request from the board: who sent it, and what it holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from exercises.messages import YamsError
from trainer_app.computed_once import computed_once
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.host import Host
from trainer_app.records.school import access
from trainer_app.records.school.pupils import Pupil, all_pupils, find_pupil
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.shared_tablets import Tablet, find_tablet, pupils_on
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError

T = TypeVar("T")
View = dict[str, Any]


class NotAllowedError(YamsError):
    """This browser may not do that."""


@dataclass
class Visit:
    host: Host
    cookie: str
    body: Mapping[str, object]
    tablet_cookie: str = ""
    # The cookie of `parents/kept_cards.py`, and the server's way to the space of each card in it.
    kept_cards: str = ""
    host_of: Callable[[str], Host] | None = None

    @property
    def folder(self) -> Folder:
        return self.host.folder

    @computed_once
    def tablet(self) -> Tablet | None:
        is_hosted = self.host.set_up is SetUp.HOSTED
        return find_tablet(self.folder, self.tablet_cookie) if is_hosted else None

    @property
    def set_up(self) -> SetUp:
        """An enrolled tablet is in a classroom, wherever the server is."""
        return SetUp.CLASSROOM if self.tablet else self.host.set_up

    @property
    def listed(self) -> list[Pupil]:
        """The pupils whose names this browser may show."""
        if self.tablet:
            return pupils_on(self.folder, self.tablet)
        return [] if self.set_up is SetUp.HOSTED else all_pupils(self.folder)

    def find_pupil(self) -> Pupil | None:
        return find_pupil(self.folder, access.pupil_of_cookie(self.folder, self.cookie))

    @computed_once
    def pupil(self) -> Pupil:
        pupil = self.find_pupil()
        # Another tab may have signed another child in since this one was drawn.
        if pupil is None or self.body.get("as", pupil.id) != pupil.id:
            raise NotAllowedError("error.signed_out")
        return pupil

    @property
    def words(self) -> Words:
        try:
            pupil = self.find_pupil()
        except StorageError:
            pupil = None
        return words_in(pupil.language) if pupil else self.host.words

    def sign_in(self, pupil: Pupil) -> None:
        tablet_id = self.tablet.id if self.tablet else None
        self.cookie = access.sign_in(self.folder, self.cookie, pupil.id, tablet_id)

    def field(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.body.get(name, default)
        if type(value) is not kind:
            raise YamsError("error.bad_request")
        return value
