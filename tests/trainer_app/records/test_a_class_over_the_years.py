"""Whatever happens to a class, in any order, each answer stays with its child, once."""

import tempfile
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest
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

from exercises.messages import YamsError
from tests.trainer_app.records.playing import Table, logged
from tests.trainer_app.records.upkeep.traces import join, restore, traces_in
from tests.trainer_app.reports.exporting import written
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.progress import progress_of
from trainer_app.records.intake.hand_in import read_deliveries, receiver_of, take_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school import listings
from trainer_app.records.school.groups import add_group, all_groups
from trainer_app.records.school.pupils import (
    Pupil,
    all_pupils,
    get_pupil,
    is_erased,
    name_in_class,
    pupil_known_as,
    pupils_by_id,
    save_pupil,
    store_pupils,
)
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder, Scratch
from trainer_app.records.upkeep.backup import make_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year
from trainer_app.records.upkeep.sittings import correct, corrections_of, sittings_of, undo
from trainer_app.reports.exports import write_answers_csv
from trainer_app.rosters.enrolment import carry_out, plan_import
from trainer_app.rosters.entries import read_entries
from trainer_app.rosters.sheets import read_sheets

CHILDREN = ("MARTIN;Léa", "MERCIER;Léa", "PETIT;Léa", "ROUX;Tom", "BLANC;Tom", "FAURE;Zoé")
PLACES = st.sampled_from(["CP;A", "CE1;A", "CE1;B", "CE2;B"])
LISTS = st.dictionaries(st.sampled_from(CHILDREN), PLACES, min_size=3)
ANY = st.integers(0, 11)


class Correction(NamedTuple):
    pupil: str
    heir: str | None
    answers: set[str]
    sender: str


@dataclass
class Truth:
    """What the teacher knows, kept apart from the folder. Pupils and answers are given by id."""

    pupils: list[str] = field(default_factory=list)
    # The pupil that each name in the school's list, and each id, stands for.
    pupil_of: dict[str, str] = field(default_factory=dict)
    owner: dict[str, str] = field(default_factory=dict)
    # The id under which an answer came, if that was not its pupil's.
    sender: dict[str, str] = field(default_factory=dict)
    taken: set[tuple[str, str]] = field(default_factory=set)
    corrections: dict[str, Correction] = field(default_factory=dict)
    erased: set[str] = field(default_factory=set)

    def held(self, pupil):
        return {one for one, owner in self.owner.items() if owner == pupil}

    def sent_by(self, sender):
        return {one for one in self.owner if self.sender[one] == sender}

    def ids_of(self, pupil):
        return {key for key, one in self.pupil_of.items() if one == pupil} - set(CHILDREN)

    def add(self, answers, pupil, sender=""):
        new = {one for one in answers - self.owner.keys() if (pupil, one) not in self.taken}
        self.move(new, pupil, sender)

    def move(self, answers, heir, sender=""):
        for one in answers:
            self.taken.add((self.owner.pop(one, heir), one))
            self.taken.discard((heir, one))
            if heir:
                self.owner[one], self.sender[one] = heir, "" if sender == heir else sender

    def merge(self, kept, absorbed):
        def after(pupil):
            return kept if pupil == absorbed else pupil

        for one in self.held(absorbed):
            self.move({one}, kept, self.sender[one] or absorbed)
        self.pupils.remove(absorbed)
        self.pupil_of = {key: after(one) for key, one in self.pupil_of.items()}
        self.taken = {(after(pupil), one) for pupil, one in self.taken}
        self.taken -= {(kept, one) for one in self.held(kept)}
        self.corrections = {
            key: one._replace(pupil=after(one.pupil), heir=after(one.heir))
            for key, one in self.corrections.items()
            if after(one.pupil) != after(one.heir)
        }

    def without(self, ids):
        """A copy that has nothing of what was done or sent under these ids."""
        left = deepcopy(self)
        for an_id in ids & left.pupil_of.keys():
            own = left.held(pupil := left.pupil_of[an_id])
            left.move(own if an_id == pupil else own & left.sent_by(an_id), None)
        left.pupils = [one for one in left.pupils if one not in ids]
        left.pupil_of = {key: one for key, one in left.pupil_of.items() if not {key, one} & ids}
        left.sender = {key: "" if one in ids else one for key, one in left.sender.items()}
        left.corrections = {
            key: one._replace(sender="") if one.sender in ids else one
            for key, one in left.corrections.items()
            if not {one.pupil, one.heir} & ids
        }
        return left


def pick(things, number):
    return list(things)[number % len(things)]


def with_pupils(count):
    return precondition(lambda school: len(school.truth.pupils) >= count)


class School(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.place = tempfile.TemporaryDirectory()
        self.folder, self.truth = Folder(Path(self.place.name)), Truth()
        self.homes, self.backups, self.files = {}, [], []
        # By answer, the number that was typed, and each pupil who has ever had it.
        self.typed, self.holders = {}, {}
        self.day = times.now().date()

    def teardown(self):
        self.folder.close()
        self.place.cleanup()

    def pupil(self, number):
        return pick(self.truth.pupils, number)

    def play(self, folder, pupil_id, count):
        table = Table(folder, get_pupil(folder, pupil_id))
        before = set(table.stored)
        table.answer(count)
        new = [row.id for row in table.stored if row not in before]
        self.typed |= zip(new, table.typed, strict=True)
        return set(new)

    @initialize(listed=LISTS)
    def september(self, listed):
        self.import_a_list(listed)
        add_group(self.folder, "Bleus", self.truth.pupils[:2])
        for number in range(3):
            self.play_at_school(number, 2)
        self.hand_in(0, has_link=False, wrong=None)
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
        added = [one for one in pupils_by_id(self.folder) if one not in self.truth.pupils]
        for child, pupil in zip([c for c in listed if c not in pupil_of], added, strict=True):
            pupil_of |= {child: pupil, pupil: pupil}
        self.truth.pupils += added

    @with_pupils(1)
    @rule(who=ANY, count=st.sampled_from([1, 3, 8]))
    def play_at_school(self, who, count):
        self.truth.add(self.play(self.folder, self.pupil(who), count), self.pupil(who))

    @with_pupils(1)
    @rule(who=ANY, name=st.sampled_from(["Léa", "Tom", "Lili"]), room=st.sampled_from("ABC"))
    def rename(self, who, name, room):
        pupil = get_pupil(self.folder, self.pupil(who))
        save_pupil(self.folder, replace(pupil, name=name, class_name=room))

    @with_pupils(2)
    @rule(who=ANY)
    def merge(self, who):
        self.merge_into(self.pupil(who), self.pupil(who + 1))

    def merge_into(self, kept, absorbed):
        merge_pupils(self.folder, kept, absorbed)
        self.truth.merge(kept, absorbed)

    @with_pupils(1)
    @rule(who=ANY, has_link=st.booleans(), wrong=st.none() | ANY)
    def hand_in(self, who, has_link, wrong):
        pupil = self.pupil(who)
        sender = pupil if has_link else f"home-{who % 3}"
        if sender not in self.homes:
            store_pupils(self.homes.setdefault(sender, Scratch()), [Pupil(sender, "Moi")])
        self.play(home := self.homes[sender], sender, 2)
        self.files.append(hand_in_file(home, get_pupil(home, sender)))
        is_known = sender in self.truth.pupil_of
        self.send(-1, wrong if is_known or wrong is not None else who)

    @with_pupils(1)
    @rule()
    def export(self):
        self.files.append(written(write_answers_csv, self.folder, all_pupils(self.folder)))

    @with_pupils(1)
    @rule(which=ANY, chosen=st.none() | ANY)
    def send(self, which, chosen):
        """Any file comes again. The teacher may name a pupil for one that has a single sender."""
        truth, deliveries = self.truth, read_deliveries(pick(self.files, which), "file")
        is_chosen = chosen is not None and len(deliveries) == 1
        for delivery in deliveries:
            sender, answers = delivery.sender, {row.id for row in delivery.rows}
            found, known = receiver_of(self.folder, delivery), truth.pupil_of.get(sender)
            assert (found and found.id) == known
            assert is_erased(self.folder, sender) == (sender in truth.erased)
            if not (pupil := self.pupil(chosen) if is_chosen else known):
                continue
            take_in(self.folder, delivery, pupil, is_chosen)
            if is_chosen:
                sent = truth.sent_by(sender)
                moving = answers & (sent | truth.held(known))
                if sender not in truth.pupils:  # A device's work moves whole.
                    moving |= sent
                    truth.pupil_of[sender] = pupil
                    truth.erased.discard(sender)
                truth.move(moving - truth.held(pupil), pupil, sender)
            truth.add(answers, pupil, sender)

    @with_pupils(2)
    @rule(who=ANY, which=ANY, is_given=st.booleans())
    def correct_a_sitting(self, who, which, is_given):
        pupil, heir = self.pupil(who), self.pupil(who + 1) if is_given else None
        if parts := [part for one in sittings_of(self.folder, pupil) for part in one if part.rows]:
            correct(self.folder, pupil, [part := pick(parts, which)], heir)
            answers = {row.id for row in part.rows}
            senders = {self.truth.sender[one] for one in answers}
            made = Correction(pupil, heir, answers, senders.pop() if len(senders) == 1 else "")
            self.truth.corrections[corrections_of(self.folder, pupil)[0].id] = made
            self.truth.move(answers, heir)

    @precondition(lambda school: school.truth.corrections)
    @rule(which=ANY)
    def undo_a_correction(self, which):
        truth = self.truth
        pupil, heir, answers, sender = truth.corrections[key := pick(truth.corrections, which)]
        if {truth.owner.get(one) for one in answers} <= ({heir} if heir else {None, pupil}):
            undo(self.folder, pupil, key)
            truth.move(answers - truth.held(pupil), pupil, sender)
            del truth.corrections[key]
        else:
            with pytest.raises(YamsError, match=r"moved_again|sitting_elsewhere"):
                undo(self.folder, pupil, key)

    @with_pupils(2)
    @rule(who=ANY)
    def erase(self, who):
        erase_pupils(self.folder, [self.pupil(who)])
        self.is_gone(self.pupil(who))

    @with_pupils(2)
    @rule(who=ANY, next_name=st.sampled_from("ABC"))
    def new_year(self, who, next_name):
        leaver, repeater = self.pupil(who), self.pupil(who + 1)
        plan = plan_new_year(all_pupils(self.folder), [leaver], [repeater], {"A": next_name})
        self.day += timedelta(365)
        begin_new_year(self.folder, plan, self.day)
        self.is_gone(leaver)

    def is_gone(self, pupil):
        """The id of an answer that was once taken from a classmate stays with that classmate."""
        ids = self.truth.ids_of(pupil)
        own = [one for one in self.truth.held(pupil) if self.holders[one] <= ids]
        assert traces_in(self.folder, [*ids, *own]) == []
        self.truth = self.truth.without(ids)
        self.truth.erased |= ids

    @rule()
    def back_up(self):
        self.backups.append((make_backup(self.folder), deepcopy(self.truth)))

    def saved(self, which):
        raw, then = pick(self.backups, which)
        then = then.without(self.truth.erased)
        then.erased = self.truth.erased | (then.erased - self.truth.pupil_of.keys())
        return raw, then

    @rule(which=ANY)
    def replace_by_a_backup(self, which):
        raw, self.truth = self.saved(which)
        restore(self.folder, raw)

    @rule(which=ANY)
    def add_a_backup(self, which):
        (raw, then), truth = self.saved(which), self.truth
        join(self.folder, raw)
        for pupil in list(then.pupils):
            known = {truth.pupil_of.get(pupil)} - {None} or then.ids_of(pupil) & {*truth.pupils}
            here = pupil_known_as(self.folder, pupil).id
            assert here in (known or {pupil})
            if here != pupil:
                then.pupils += {here} - {*then.pupils}
                then.merge(here, pupil)
        for one, pupil in then.owner.items():
            truth.add({one}, pupil, then.sender[one])
        truth.taken |= {(pupil, one) for pupil, one in then.taken if truth.owner.get(one) != pupil}
        truth.erased = then.erased
        new = [one for one in then.pupils if one not in truth.pupils]
        truth.pupils += new
        for key, pupil in then.pupil_of.items():
            if key not in CHILDREN:
                truth.pupil_of.setdefault(key, pupil)
        # A child who has been listed again since is now here twice, and the teacher merges them.
        for child in [one for one in CHILDREN if then.pupil_of.get(one) in new]:
            newcomer = truth.pupil_of[then.pupil_of[child]]
            if (twin := truth.pupil_of.setdefault(child, newcomer)) != newcomer:
                self.merge_into(twin, newcomer)

    @invariant()
    def each_answer_is_with_its_child_once_in_the_store_and_in_the_log(self):
        folder, truth = self.folder, self.truth
        pupils = all_pupils(folder)
        assert sorted(pupil.id for pupil in pupils) == sorted(truth.pupils)
        assert {path.stem for path in folder.root.glob("answers/*")} <= set(truth.pupils)
        for pupil in truth.pupils:
            rows = read_answers(folder, pupil)
            expected = [(one, pupil, self.typed[one]) for one in sorted(truth.held(pupil))]
            assert [(row.id, row.pupil, row.answer) for row in rows] == expected
            assert (logged(folder, pupil), progress_of(folder, pupil).count) == (rows, len(rows))
        for one, pupil in truth.owner.items():
            self.holders.setdefault(one, set()).add(pupil)
        assert len(set(map(name_in_class, pupils))) == len(pupils)
        assert all(set(group.pupils) <= set(truth.pupils) for group in all_groups(folder))
        assert find_problems(folder) == []
        assert not (folder.root / "set-aside").exists()


@pytest.mark.sweep
def test_no_answer_is_lost_doubled_or_moved_to_another_child(monkeypatch):
    # With a random key, two surnames have one fingerprint once in a thousand times.
    monkeypatch.setattr(listings, "secrets", SimpleNamespace(token_hex=lambda _: "key"))
    # A failure prints its steps. Shrinking them would take minutes.
    quick = settings(max_examples=10, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(School, settings=quick)
