"""What a pupil's answers add up to, kept up to date as their file grows."""

import threading
from dataclasses import dataclass, field

from exercises.asking import earns_star
from trainer_app.records.answers import Mark, answers_path, read_since
from trainer_app.records.folder import Folder


@dataclass
class Progress:
    stars: int = 0


@dataclass
class _Follower:
    lock: threading.Lock = field(default_factory=threading.Lock)
    mark: Mark | None = None
    progress: Progress = field(default_factory=Progress)


def progress_of(folder: Folder, pupil_id: str) -> Progress:
    key = ("progress", answers_path(folder, pupil_id))
    follower: _Follower = folder.memory.setdefault(key, _Follower())
    with follower.lock:
        answers, follower.mark, continues = read_since(folder, pupil_id, follower.mark)
        if not continues:
            follower.progress = Progress()
        for row in answers.rows:
            follower.progress.stars += earns_star(bool(row.correct), row.attempt, row.help)
        return follower.progress
