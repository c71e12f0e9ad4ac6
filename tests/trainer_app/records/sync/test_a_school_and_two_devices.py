"""Whatever happens to the messages and to the school's records, the devices end up agreeing."""

import os
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from exercises.worksheets.marks import Marks
from exercises.worksheets.recipe import Recipe
from tests.trainer_app.records.sync.world import DAY, MINUTE, record
from trainer_app.content import levels, shipped_rules
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.marked_sheets import mark_sheet
from trainer_app.records.games.work import held_ids
from trainer_app.records.school.access import replace_card
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.challenges import start_challenge
from trainer_app.records.school.pupils import all_pupils, is_erased, pupil_known_as, save_pupil
from trainer_app.records.sync import device_side, school_side
from trainer_app.records.sync.standing import syncing_pupils
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year
from trainer_app.records.upkeep.restoring import restore_backup
from trainer_app.records.upkeep.sittings import correct, corrections_of, sittings_of, undo

STEPS = 45
PORTAL = "<!doctype html><title>Sign in to the school's network</title>"
SHOWN = ("work", "hasChallenge", "journey", "stars", "doors", "language", "comfort")


class Story:
    """Léa is listed twice, and has a device under each name. Her brother Tom uses one of them."""

    def __init__(self, world, seed):
        self.world, self.random, self.school = world, Random(seed), world.new_school()
        self.lea, self.twin, self.tom = map(self.school.enrol, ("Léa", "Lea", "Tom"))
        self.devices = [world.new_device(), world.new_device(error=-2 * DAY)]
        self.cards = [(self.devices[0], self.lea), (self.devices[0], self.tom)]
        self.cards += [(self.devices[1], self.lea), (self.devices[1], self.twin)]
        self.began, self.backups = self.school.now, []
        self.requests, self.replies = [], [PORTAL]
        # By pupil, the answers given on a device. Then those that the teacher has ever corrected.
        self.given, self.corrected, self.removed = {}, set(), set()
        self.scan_all()
        self.back_up()

    def known(self, pupil_id):
        return pupil_known_as(self.school.folder, pupil_id)

    def anyone(self):
        return self.random.choice(all_pupils(self.school.folder))

    def at_a_device(self):
        device = self.random.choice(self.devices)
        pupil_id = self.random.choice(syncing_pupils(device.folder))
        device.child.send("pick", pupil=pupil_id)
        return device, pupil_id

    def scan_all(self):
        for device, pupil_id in self.cards:
            if pupil := self.known(pupil_id):
                assert "error" not in device.scan(self.school, pupil.id)

    def network(self, body):
        """A message may be lost either way, come again later, or be answered by a portal."""
        self.requests.append(body)
        fate = self.random.choice(["lost", "no reply", "other reply", *["sound"] * 6])
        if self.random.random() < 0.3:
            self.world.carry(self.random.choice(self.requests))
        if fate == "lost":
            return ""
        self.replies.append(reply := self.world.carry(body))
        return {"no reply": "", "other reply": self.random.choice(self.replies)}.get(fate, reply)

    def sync(self):
        self.random.choice(self.devices).sync(self.network)

    def play_at_home(self):
        device, pupil_id = self.at_a_device()
        before = held_ids(device.folder, pupil_id, "answers")
        device.child.play("challenge" if device.child.home["hasChallenge"] else "start")
        new = held_ids(device.folder, pupil_id, "answers") - before
        self.given.setdefault(pupil_id, set()).update(new)

    def play_at_school(self):
        self.school.light_page(self.anyone().id).play()

    def choose(self):
        child = self.at_a_device()[0].child
        child.send("options", language=self.random.choice(["fr", "de", "en"]))
        if offer := [one for one in child.send("shop")["offer"] if one["isAffordable"]]:
            child.send("shop", buy=self.random.choice(offer)["id"])

    def change_a_clock(self):
        device = self.random.choice(self.devices)
        device.error = self.random.choice([0, 2 * DAY, -2 * DAY, -9000 * DAY])
        device.reload()

    def decide(self):
        pupil, due = self.anyone(), self.school.now.date() + timedelta(self.random.randint(1, 6))
        name = f"{pupil.name[:3]} {self.random.randrange(10**6)}"
        self.school.teacher(save_pupil, replace(pupil, name=name, read_aloud=True))
        self.school.teacher(assign, [pupil.id], [Task(2)], due)
        self.school.teacher(start_challenge, [pupil], shipped_rules()["yams-mini"])

    def mark_paper(self):
        recipe = Recipe("facts", levels()["ce1"], shipped_rules()["yams"], "en", seed=1)
        marks = Marks(frozenset([self.random.randint(3, 6)]), frozenset(), {})
        self.school.teacher(mark_sheet, self.anyone().id, recipe, marks)

    def correct(self):
        pupil, heir = self.anyone(), self.anyone()
        if sittings := self.school.teacher(sittings_of, pupil.id):
            part = self.random.choice(self.random.choice(sittings))
            self.school.teacher(correct, pupil.id, [part], None if heir == pupil else heir.id)
            self.corrected |= {row.id for row in part.rows}
            self.removed |= {row.id for row in part.rows if heir == pupil}
            if self.random.random() < 0.3:
                latest = max(corrections_of(self.school.folder, pupil.id), key=lambda one: one.id)
                self.school.teacher(undo, pupil.id, latest.id)
                self.removed -= {row.id for row in latest.work.rows}

    def merge(self):
        if self.known(self.twin).id != self.known(self.lea).id:
            self.school.teacher(merge_pupils, *self.random.sample([self.lea, self.twin], 2))

    def back_up(self):
        self.backups.append(make_backup(self.school.folder))

    def restore(self):
        backup = read_backup(self.random.choice(self.backups), "backup")
        self.school.teacher(restore_backup, backup)
        self.removed = set()

    def new_year(self):
        self.world.elapsed += DAY + 60 * MINUTE
        plan = plan_new_year(all_pupils(self.school.folder), [], [], {})
        self.school.teacher(begin_new_year, plan, self.school.now.date())

    def replace_a_card(self):
        self.school.teacher(replace_card, self.anyone().id)

    def erase(self):
        if self.known(self.tom):
            self.school.teacher(erase_pupils, [self.tom])

    def go_on(self):
        weights = {self.sync: 14, self.play_at_home: 7, self.choose: 3, self.correct: 2}
        weights |= {self.restore: 2, self.decide: 2, self.change_a_clock: 2, self.erase: 0.5}
        rare = self.play_at_school, self.mark_paper, self.merge, self.back_up, self.new_year
        weights |= dict.fromkeys([*rare, self.replace_a_card, self.scan_all], 1)
        self.world.elapsed += self.random.randrange(20 * MINUTE)
        self.random.choices(list(weights), list(weights.values()))[0]()


@pytest.mark.parametrize("seed", range(int(os.environ.get("YAMS_STORIES", "4"))))
def test_nothing_is_lost_or_doubled_and_every_device_agrees(world, seed, monkeypatch):
    monkeypatch.setattr(device_side, "IDS_IN_A_REQUEST", 20)
    monkeypatch.setattr(school_side, "IDS_IN_A_REPLY", 25)
    story = Story(world, seed)
    school, folder = story.school, story.school.folder
    for _ in range(STEPS):
        story.go_on()
    story.scan_all()
    for device in story.devices * 2:
        device.sync()

    rows = {pupil.id: read_answers(folder, pupil.id) for pupil in all_pupils(folder)}
    counts = Counter(row.id for own in rows.values() for row in own)
    assert set(counts.values()) == {1}
    assert not story.removed & counts.keys()
    leas = {row.id for one in (story.lea, story.twin) for row in rows[story.known(one).id]}
    for pupil_id, given in story.given.items():
        if pupil_id != story.tom:
            assert given - story.corrected <= leas
        elif story.known(story.tom):
            assert given - story.corrected <= {row.id for row in rows[story.tom]}
    assert bool(story.known(story.tom)) != is_erased(folder, story.tom)
    earliest, latest = story.began - timedelta(minutes=2), school.now + timedelta(minutes=2)
    assert all(earliest <= row.time <= latest for own in rows.values() for row in own)

    for device, card in story.cards:
        if pupil := story.known(card):
            assert record(device.folder, pupil.id) == record(folder, pupil.id)
            device.child.send("pick", pupil=pupil.id)
            at_home, at_school = device.child.home, school.light_page(pupil.id).home
            assert at_home["sync"]["isDone"]
            assert at_home["earnings"] == at_school["earnings"]
            assert [at_home[one] for one in SHOWN] == [at_school[one] for one in SHOWN]
