"""A server's spaces and families' devices in one process, each with a clock of its own."""

import json
from contextvars import copy_context

from benchmarks.harness import Child
from exercises.messages import YamsError
from trainer_app.content import shipped_rules
from trainer_app.pocket.device import Device
from trainer_app.pupil.replying import respond
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.work import entries_of
from trainer_app.records.school.access import link_of, sign_in
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil
from trainer_app.records.school.settings import change_settings
from trainer_app.records.spaces.directory import open_directory
from trainer_app.records.storage import ids, times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.sync.message import Refusal
from trainer_app.server.sync_route import reply_to
from trainer_app.web.address import Address
from trainer_app.web.sites import many_spaces

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000


class World:
    def __init__(self, root):
        self.root, self.elapsed, self.machines = root, 0, 0
        self.directory = open_directory(root / "server", may_create=True)
        self.sites = many_spaces(self.directory, Address(public_url="https://yams.example"))

    def new_school(self, zone="Europe/Paris"):
        self.machines += 1
        (place := self.directory.place_of(f"s{self.machines:09}")).mkdir()
        change_settings(Folder(place), zone=zone)
        return School(self, place.name)

    def new_device(self, error=0):
        self.machines += 1
        return Tablet(self, self.root / f"device-{self.machines}", error)

    def carry(self, body, cookie=""):
        reply = Machine(self).does(reply_to, self.sites, cookie, body.encode())
        return (reply.as_reply() if isinstance(reply, Refusal) else reply).decode()


class Machine:
    def __init__(self, world, error=0):
        self.world, self.error, self.last_id_ms = world, error, 0

    def does(self, job, *arguments):
        def run():
            ids.correction_ms.set(self.world.elapsed + self.error)
            ids._last_ms = self.last_id_ms
            try:
                return job(*arguments)
            finally:
                self.last_id_ms = ids._last_ms

        return copy_context().run(run)


class Player(Child):
    rules = shipped_rules()["yams-mini"]

    def __init__(self, answer):
        self.answer, self.view = answer, {}

    def send(self, action, **fields):
        reply = self.answer(json.dumps({"action": action, **fields}))
        self.view = reply if "screen" in reply else self.view
        return reply

    def play(self, action="start"):
        assert "error" not in (reply := self.send(action)), reply
        return self.finish_game()

    @property
    def home(self):
        return self.send("home")

    @property
    def jar(self):
        return self.home["earnings"]["purse"]["stars"]


class School(Machine):
    def __init__(self, world, space):
        super().__init__(world)
        self.site = self.does(world.sites.of, space)
        self.folder = self.site.folder

    def teacher(self, job, *arguments):
        """Calls `job` with the folder, in the school's time zone."""

        def run():
            self.world.sites.of(self.folder.space)
            return job(self.folder, *arguments)

        return self.does(run)

    @property
    def now(self):
        return self.teacher(lambda _: times.now())

    def enrol(self, name):
        return self.teacher(add_pupil, Pupil("", name, language="en", rules="yams-mini")).id

    def light_page(self, pupil_id):
        cookie = sign_in(self.folder, "", pupil_id)

        def answer(request):
            reply = self.teacher(lambda _: respond(self.site, cookie, request.encode()))
            return json.loads(json.dumps(reply.table))

        return Player(answer)


class Tablet(Machine):
    def __init__(self, world, root, error):
        super().__init__(world, error)
        self.root, self.cookie = root, ""
        self.device = Device(str(root), "en", lambda _: None)
        self.device.open("")
        self.child = Player(lambda request: json.loads(self.does(self.device.answer, request)))
        self.folder = Folder(root, is_shared=False)

    def reload(self):
        self.device.close()
        self.device.open(self.device.cookie)

    def scan(self, school, pupil_id):
        """The light page signs this browser in, and the parents' page opens the pocket edition."""
        self.cookie = sign_in(school.folder, "", pupil_id)
        return self.carry(self.child.send("link", text=f"#pupil={pupil_id}"))

    def paste(self, school, pupil_id):
        link = f"https://yams.example{link_of(school.folder, pupil_id)}"
        return self.carry(self.child.send("link", text=link))

    def sync(self, network=None):
        return self.carry(self.child.send("sync"), network)

    def carry(self, step, network=None):
        """As `sync.js` does. `network` takes a request, and gives whatever comes back."""
        while "toSchool" in step:
            body = step["toSchool"]
            reply = network(body) if network else self.world.carry(body, self.cookie)
            step = self.child.send("synced", round=step["round"], reply=reply)
        if step.get("status") == 500:
            raise YamsError("error.unexpected")
        return step

    @property
    def waiting(self):
        return self.child.home["sync"]["waiting"]


def record(folder, pupil_id):
    """All that must agree between a school and a device."""
    pupil = get_pupil(folder, pupil_id)
    decided = pupil.name, pupil.level, pupil.rules, pupil.picture
    return read_answers(folder, pupil_id), entries_of(folder, pupil_id), decided, pupil.preferences
