"""The files that teachers have sent to a page. Streamlit would hold them all in its memory."""

import io
import threading
import time
import weakref
from collections import Counter
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple

from exercises.messages import Message, YamsError, say

# On a server of many spaces. A laptop's one folder may use the total.
LARGEST_MB, MB_OF_ONE_SPACE = 60, 120
TOTAL_MB = 500
# Each file counts for at least this, which bounds their number.
LEAST_BYTES = 500_000
IDLE_SECONDS = 20 * 60
# The types of the empty file that Streamlit gets for one that was refused.
TOO_LARGE, NO_ROOM = "yams/too-large", "yams/no-room"


class Upload:
    """A file, or why it cannot be had. Its bytes are read only as a worker takes them."""

    def __init__(self, name: str, content: IO[bytes] | Message, file_id: str = "") -> None:
        self.name, self._content, self.id = name, content, file_id
        if not isinstance(content, Message):
            weakref.finalize(self, content.close)

    def __reduce__(self) -> tuple[Any, ...]:
        content = self._content if isinstance(self._content, Message) else io.BytesIO(self.read())
        return Upload, (self.name, content, self.id)

    def read(self) -> bytes:
        if isinstance(self._content, Message):
            raise YamsError(self._content.key, **self._content.values)
        self._content.seek(0)
        return self._content.read()


class Picker(NamedTuple):
    """The field for a file that a page shows."""

    space: str
    largest_mb: int
    drawn: float


@dataclass
class _Held:
    space: str
    size: int
    # This is None while the file is on its way.
    upload: Upload | None = None
    used: float = field(default_factory=time.monotonic)


class Uploads:
    """By Streamlit's ids of the session and of the file."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pickers: dict[str, Picker] = {}
        self._held: dict[tuple[str, str], _Held] = {}

    def expect(self, session: str, space: str, largest_mb: int) -> int:
        """Returns the limit that holds."""
        largest = min(largest_mb, LARGEST_MB) if space else largest_mb
        with self._lock:
            self._pickers[session] = Picker(space, largest, time.monotonic())
        return largest

    def picker_of(self, session: str) -> Picker | None:
        return self._pickers.get(session)

    def reserve(self, key: tuple[str, str], space: str, size: int) -> bool:
        """To make room, the space that holds the most loses the file that it used least lately."""
        size = max(size, LEAST_BYTES)
        with self._lock:
            while key not in self._held:
                sizes = Counter({space: size})
                for held in self._held.values():
                    sizes[held.space] += held.size
                is_greedy = bool(space) and sizes[space] > MB_OF_ONE_SPACE * 2**20
                if not is_greedy and sizes.total() <= TOTAL_MB * 2**20:
                    self._held[key] = _Held(space, size)
                    return True
                loser = space if is_greedy else sizes.most_common(1)[0][0]
                own = [k for k, held in self._held.items() if held.space == loser and held.upload]
                if not own:
                    break
                del self._held[min(own, key=lambda one: self._held[one].used)]
            return False

    def keep(self, key: tuple[str, str], upload: Upload) -> None:
        with self._lock:
            self._held[key].upload = upload

    def find(self, session: str, file_id: str, name: str) -> Upload:
        held = self._held.get((session, file_id))
        if not (held and held.upload):
            return Upload(name, say("upload.gone", file=name), file_id)
        held.used = time.monotonic()
        return held.upload

    def drop(self, key: tuple[str, str]) -> None:
        with self._lock:
            self._held.pop(key, None)

    def drop_files(self, session: str, file_id: str | None = None) -> None:
        """One of those that have arrived, or all of them."""
        with self._lock:
            for key, held in list(self._held.items()):
                if held.upload and key[0] == session and file_id in (None, key[1]):
                    del self._held[key]

    def drop_idle(self, seconds: float = IDLE_SECONDS) -> None:
        """By then the teacher has been signed out."""
        oldest = time.monotonic() - seconds
        with self._lock:
            self._pickers = {k: one for k, one in self._pickers.items() if one.drawn > oldest}
            self._held = {
                key: held
                for key, held in self._held.items()
                if held.used > oldest or not held.upload
            }


# They are bounded for the whole process.
UPLOADS = Uploads()
