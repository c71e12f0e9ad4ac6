import json
from contextlib import contextmanager

from benchmarks.harness import Child
from trainer_app.pupil.actions import act
from trainer_app.pupil.host import Host
from trainer_app.pupil.visit import Visit
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.access import sign_in
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.upkeep.opening import catch_up


class Sitting(Child):
    """A child at the board with no server. A refusal is raised."""

    def __init__(self, folder, pupil):
        self.folder, self.pupil, self.rules = folder, pupil, rules_of(folder, pupil)
        self.cookie = sign_in(folder, "", pupil.id)
        self.restart()

    def restart(self):
        self.host = Host(self.folder, lambda _: None)
        catch_up(self.folder)

    def send(self, action, **fields):
        visit = Visit(self.host, self.cookie, {"action": action, **fields})
        self.view = json.loads(json.dumps(act(visit)))
        return self.view

    @property
    def rows(self):
        return read_answers(self.folder, self.pupil.id)


class PocketHost(Host):
    is_pocket = True


class PocketSitting(Sitting):
    def restart(self):
        self.host = PocketHost(self.folder, lambda _: None)
        catch_up(self.folder)


def contents(folder):
    """All that the folder holds: the store's rows, and each other file's bytes."""
    with folder.connected() as db:
        rows = sorted(db.iterdump())
    files = (path for path in folder.root.rglob("*") if not path.name.startswith(folder.path.name))
    return rows, {path: path.read_bytes() for path in files if path.is_file()}


def traces(folder):
    """The name and the bytes of each file, the store's too."""
    folder.close()
    files = (path for path in folder.root.rglob("*") if path.is_file())
    return b"".join(bytes(path) + path.read_bytes() for path in files)


@contextmanager
def failing_at(folder, step):
    """The store refuses a step such as `INSERT ON games`, in the middle of its transaction."""
    folder.run(f"CREATE TRIGGER failing BEFORE {step} BEGIN SELECT RAISE(ABORT, 'no'); END")
    yield
    folder.run("DROP TRIGGER failing")
