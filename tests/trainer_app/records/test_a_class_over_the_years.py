"""Whatever happens to a class, in any order, each answer stays with its child, once."""

import tempfile
import zipfile
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.trainer_app.records.playing import Table
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.intake.hand_in import read_deliveries, receiver_of, take_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school.groups import add_group, all_groups
from trainer_app.records.school.pupils import (
    Pupil,
    all_pupils,
    editing_pupils,
    get_pupil,
    name_in_class,
    read_pupils_file,
    save_pupil,
)
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils, merge_pupils
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year
from trainer_app.records.upkeep.restoring import restore_backup
from trainer_app.rosters.enrolment import carry_out, plan_import
from trainer_app.rosters.entries import read_entries
from trainer_app.rosters.sheets import read_sheets

CHILDREN = ("MARTIN;Léa", "MERCIER;Léa", "PETIT;Léa", "ROUX;Tom", "BLANC;Tom", "FAURE;Zoé")
PLACES = st.sampled_from(["CP;A", "CE1;A", "CE1;B", "CE2;B"])
LISTS = st.dictionaries(st.sampled_from(CHILDREN), PLACES, min_size=3)
ANYONE = st.integers(0, 11)


@dataclass
class Truth:
    """What the teacher knows, kept apart from the folder."""

    answers: dict[str, dict[str, int]] = field(default_factory=dict)
    # The pupil that each name in the school's list, and each id on a family's device, stands for.
    pupil_of: dict[str, str] = field(default_factory=dict)

    def forget(self, pupil_id):
        del self.answers[pupil_id]
        self.pupil_of = {key: one for key, one in self.pupil_of.items() if one != pupil_id}


def typed_in(rows):
    return {row.id: row.answer for row in rows}


def play(folder, pupil, count):
    table = Table(folder, pupil)
    before = len(table.journal.rows)
    table.answer(count)
    return typed_in(table.journal.rows[before:])


def content_of(path):
    if not zipfile.is_zipfile(path):
        return path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        return b"".join(name.encode() + archive.read(name) for name in archive.namelist())


def with_pupils(count):
    return precondition(lambda school: len(school.truth.answers) >= count)


class School(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.place = tempfile.TemporaryDirectory()
        self.folder = Folder(Path(self.place.name) / "school")
        self.truth, self.homes, self.saved = Truth(), {}, None

    def teardown(self):
        self.place.cleanup()

    def pupil(self, number):
        ids = list(self.truth.answers)
        return get_pupil(self.folder, ids[number % len(ids)])

    @initialize(listed=LISTS)
    def september(self, listed):
        self.import_a_list(listed)
        add_group(self.folder, "Bleus", list(self.truth.answers)[:2])
        for number in range(3):
            self.play_at_school(number, 2)
        self.back_up()

    @rule(listed=LISTS)
    def import_a_list(self, listed):
        lines = ["Nom;Prénom;Niveau;Classe", *(f"{who};{at}" for who, at in listed.items())]
        entries = read_entries(read_sheets("\n".join(lines).encode(), "list.csv"), "list.csv")
        existing, pupil_of = all_pupils(self.folder), self.truth.pupil_of
        expected = [pupil_of.get(child) for child in listed]
        doubts = plan_import(entries, existing, "fr").doubts
        if any(expected[at] and expected.count(expected[at]) > 1 for at in doubts):
            return  # The page refuses one pupil as the answer to two questions.
        plan = plan_import(entries, existing, "fr", {at: expected[at] for at in doubts})
        assert [child.pupil.id or None for child in plan.children] == expected
        carry_out(self.folder, plan)
        added = [
            one for one in read_pupils_file(self.folder).pupils if one not in self.truth.answers
        ]
        for child, pupil_id in zip([c for c in listed if c not in pupil_of], added, strict=True):
            pupil_of |= {child: pupil_id, pupil_id: pupil_id}
            self.truth.answers[pupil_id] = {}

    @with_pupils(1)
    @rule(who=ANYONE, count=st.sampled_from([1, 3, 12]))
    def play_at_school(self, who, count):
        pupil = self.pupil(who)
        self.truth.answers[pupil.id] |= play(self.folder, pupil, count)

    @with_pupils(1)
    @rule(who=ANYONE, name=st.sampled_from(["Léa", "Tom", "Lili"]), room=st.sampled_from("ABC"))
    def rename(self, who, name, room):
        save_pupil(self.folder, replace(self.pupil(who), name=name, class_name=room))

    @with_pupils(2)
    @rule(who=ANYONE)
    def merge(self, who):
        kept, absorbed, truth = self.pupil(who).id, self.pupil(who + 1).id, self.truth
        merge_pupils(self.folder, kept, absorbed)
        truth.answers[kept] |= truth.answers[absorbed]
        truth.pupil_of |= {key: kept for key, one in truth.pupil_of.items() if one == absorbed}
        truth.forget(absorbed)

    @with_pupils(1)
    @rule(who=ANYONE, has_link=st.booleans(), count=st.sampled_from([0, 2]))
    def hand_in(self, who, has_link, count):
        listed = [child for child in CHILDREN if child in self.truth.pupil_of]
        child = listed[who % len(listed)]
        at_school = self.truth.pupil_of[child]
        if child not in self.homes:
            home = Folder(Path(self.place.name) / f"home{len(self.homes)}")
            own = Pupil(at_school if has_link else f"phome{len(self.homes)}", "Moi")
            if any(own.id == other.id for _, other, _ in self.homes.values()):
                own = replace(own, id=f"phome{len(self.homes)}")
            with editing_pupils(home) as pupils:
                pupils[own.id] = own
            self.homes[child] = home, own, play(home, own, 1)
        home, own, played = self.homes[child]
        played |= play(home, own, count)
        [delivery] = read_deliveries(hand_in_file(home, own), "file.txt")
        found = receiver_of(self.folder, delivery)
        assert (found and found.id) == self.truth.pupil_of.get(own.id)
        receiver = self.truth.pupil_of.setdefault(own.id, at_school)
        take_in(self.folder, delivery, receiver)
        self.truth.answers[receiver] |= played

    @with_pupils(2)
    @rule(who=ANYONE)
    def erase(self, who):
        pupil = self.pupil(who)
        erase_pupils(self.folder, [pupil.id])
        self.is_gone(pupil.id)

    @with_pupils(2)
    @rule(who=ANYONE, next_name=st.sampled_from("ABC"))
    def new_year(self, who, next_name):
        leaver, repeater = self.pupil(who).id, self.pupil(who + 1).id
        plan = plan_new_year(all_pupils(self.folder), [leaver], [repeater], {"A": next_name})
        begin_new_year(self.folder, plan, times.now().date())
        self.is_gone(leaver)

    def is_gone(self, pupil_id):
        rows = self.truth.answers[pupil_id]
        self.truth.forget(pupil_id)
        for path in filter(Path.is_file, self.folder.root.rglob("*")):
            text = path.name + content_of(path).decode("latin-1")
            assert not any(an_id in text for an_id in (pupil_id, *rows)), path

    @rule()
    def back_up(self):
        self.saved = make_backup(self.folder), deepcopy(self.truth)

    @rule()
    def restore(self):
        restore_backup(self.folder, self.saved[0], "backup.zip")
        OpenGames(self.folder).catch_up()
        self.truth = deepcopy(self.saved[1])

    @invariant()
    def each_answer_is_with_its_child_once_and_the_check_passes(self):
        pupils = all_pupils(self.folder)
        stored = {pupil.id: read_answers(self.folder, pupil.id) for pupil in pupils}
        assert {one: typed_in(rows) for one, rows in stored.items()} == self.truth.answers
        assert all(row.pupil == one for one, rows in stored.items() for row in rows)
        ids = [row.id for rows in stored.values() for row in rows]
        assert len(ids) == len(set(ids))
        assert len(set(map(name_in_class, pupils))) == len(pupils)
        assert all(set(group.pupils) <= set(stored) for group in all_groups(self.folder))
        assert find_problems(Folder(self.folder.root)) == []


def test_no_answer_is_lost_doubled_or_moved_to_another_child():
    # A failure prints its steps. Shrinking them would take minutes.
    quick = settings(max_examples=20, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(School, settings=quick)
